import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jetbrains.kotlin.fir.declarations.FirCallableDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirClass;
import org.jetbrains.kotlin.fir.declarations.FirDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirDeclarationOrigin;
import org.jetbrains.kotlin.fir.declarations.FirFunction;
import org.jetbrains.kotlin.fir.declarations.FirMemberDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirTypeAlias;
import org.jetbrains.kotlin.fir.declarations.FirValueParameter;
import org.jetbrains.kotlin.fir.declarations.FirVariable;
import org.jetbrains.kotlin.fir.types.ConeTypeUtilsKt;
import org.jetbrains.kotlin.fir.types.FirResolvedTypeRef;
import org.jetbrains.kotlin.fir.types.FirTypeRef;

/** The declarations of what libraries offer, as Kotlin sees them. */
final class KotlinSignatures {
  private KotlinSignatures() {}

  static String of(FirDeclaration declaration) {
    String name = KotlinSymbols.nameOf(declaration);
    List<String> variables =
        ((FirMemberDeclaration) declaration).getTypeParameters().stream().map(p -> p.getSymbol().getName().asString()).toList();
    String generic = variables.isEmpty() ? "" : "<" + String.join(", ", variables) + ">";
    if (declaration instanceof FirClass type) {
      return type.getClassKind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + name + generic;
    }
    if (declaration instanceof FirTypeAlias alias) {
      return "typealias " + name + generic + " = " + text(alias.getExpandedTypeRef());
    }
    var callable = (FirCallableDeclaration) declaration;
    var receiver = callable.getReceiverParameter();
    String head = (generic.isEmpty() ? "" : generic + " ") + (receiver == null ? "" : text(receiver.getTypeRef()) + ".") + name;
    String result = ": " + text(callable.getReturnTypeRef());
    if (callable instanceof FirFunction function) {
      String parameters = function.getValueParameters().stream().map(p -> parameter(function, p)).collect(Collectors.joining(", "));
      return (function.getStatus().isSuspend() ? "suspend fun " : "fun ") + head + "(" + parameters + ")" + result;
    }
    return (((FirVariable) callable).isVar() ? "var " : "val ") + head + result;
  }

  /** Whether a Java class file has the names depends on how it was built. */
  private static String parameter(FirFunction function, FirValueParameter parameter) {
    boolean isNamed = function.getOrigin() != FirDeclarationOrigin.Enhancement.INSTANCE && !(function.getOrigin() instanceof FirDeclarationOrigin.Java);
    return (parameter.isVararg() ? "vararg " : "")
        + (isNamed ? parameter.getName().asString() + ": " : "")
        + text(parameter.getReturnTypeRef())
        + (parameter.getDefaultValue() == null ? "" : " = …");
  }

  private static String text(FirTypeRef type) {
    return type instanceof FirResolvedTypeRef resolved ? ConeTypeUtilsKt.renderReadable(resolved.getConeType()) : "?";
  }
}
