import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.jetbrains.kotlin.builtins.jvm.JavaToKotlinClassMap;
import org.jetbrains.kotlin.descriptors.Modality;
import org.jetbrains.kotlin.fir.FirSession;
import org.jetbrains.kotlin.fir.declarations.FirClass;
import org.jetbrains.kotlin.fir.declarations.FirTypeParameter;
import org.jetbrains.kotlin.fir.declarations.FirTypeParameterRef;
import org.jetbrains.kotlin.fir.resolve.ToSymbolUtilsKt;
import org.jetbrains.kotlin.fir.resolve.TypeExpansionUtilsKt;
import org.jetbrains.kotlin.fir.types.ConeClassLikeType;
import org.jetbrains.kotlin.fir.types.ConeErrorType;
import org.jetbrains.kotlin.fir.types.ConeKotlinType;
import org.jetbrains.kotlin.fir.types.ConeKotlinTypeProjection;
import org.jetbrains.kotlin.fir.types.ConeTypeParameterType;
import org.jetbrains.kotlin.fir.types.ConeTypeProjection;
import org.jetbrains.kotlin.fir.types.ConeTypeUtilsKt;
import org.jetbrains.kotlin.fir.types.FirResolvedTypeRef;
import org.jetbrains.kotlin.fir.types.FirTypeRef;
import org.jetbrains.kotlin.fir.types.ProjectionKind;
import org.jetbrains.kotlin.name.ClassId;
import org.jetbrains.kotlin.types.Variance;

/** Writes Kotlin's types as Java sees them. */
final class JavaTypes {
  /** No such class exists, so javac knows that it does not know. */
  private static final String MISSING = "$Missing";

  private static final String OBJECT = "java.lang.Object";
  private static final Set<String> PRIMITIVES = Set.of("Boolean", "Byte", "Char", "Double", "Float", "Int", "Long", "Short");

  private final FirSession session;

  JavaTypes(FirSession session) {
    this.session = session;
  }

  private ConeKotlinType expand(ConeKotlinType type) {
    return ConeTypeUtilsKt.unwrapLowerBound(TypeExpansionUtilsKt.fullyExpandedType(type, session, alias -> TypeExpansionUtilsKt.fullyExpandedConeType(alias, session)));
  }

  /** Returns the class of a type, or null. */
  FirClass classOf(FirTypeRef type) {
    return type instanceof FirResolvedTypeRef resolved ? classOf(resolved.getConeType()) : null;
  }

  private FirClass classOf(ConeKotlinType type) {
    var symbol = expand(type) instanceof ConeErrorType ? null : ToSymbolUtilsKt.toSymbol(expand(type), session);
    return symbol != null && symbol.getFir() instanceof FirClass found ? found : null;
  }

  String result(FirTypeRef type) {
    String text = value(type, false);
    return "kotlin.Unit".equals(text) ? "void" : text;
  }

  /** A parameter's type has wildcards where its class declares a variance. */
  String value(FirTypeRef type, boolean isParameter) {
    if (!(type instanceof FirResolvedTypeRef resolved)) {
      return MISSING;
    }
    ConeKotlinType expanded = expand(resolved.getConeType());
    String name = builtIn(expanded);
    return PRIMITIVES.contains(name) && !ConeTypeUtilsKt.isMarkedNullable(expanded) ? name.toLowerCase(Locale.ROOT) : boxed(expanded, isParameter);
  }

  String boxed(FirTypeRef type) {
    return type instanceof FirResolvedTypeRef resolved ? boxed(resolved.getConeType(), false) : MISSING;
  }

  /** Returns the simple name of a class in the package kotlin, or "". */
  private String builtIn(ConeKotlinType type) {
    FirClass found = classOf(type);
    ClassId id = found == null ? null : found.getSymbol().getClassId();
    return id != null && "kotlin".equals(id.getPackageFqName().asString()) ? id.getRelativeClassName().asString() : "";
  }

  private String boxed(ConeKotlinType written, boolean isParameter) {
    ConeKotlinType type = expand(written);
    if (type instanceof ConeTypeParameterType variable) {
      return variable.getLookupTag().getName().asString();
    }
    FirClass found = classOf(type);
    if (found == null || found.isLocal()) {
      return type instanceof ConeClassLikeType && found == null ? MISSING : OBJECT;
    }
    String name = builtIn(type);
    ConeTypeProjection[] arguments = type.getTypeArguments();
    if ("Array".equals(name)) {
      return (arguments.length == 1 && arguments[0] instanceof ConeKotlinTypeProjection element ? boxed(element.getType(), false) : OBJECT) + "[]";
    }
    if (name.endsWith("Array") && PRIMITIVES.contains(name.replace("Array", ""))) {
      return name.replace("Array", "[]").toLowerCase(Locale.ROOT);
    }
    ClassId id = found.getSymbol().getClassId();
    ClassId mapped = JavaToKotlinClassMap.INSTANCE.mapKotlinToJava(id.asSingleFqName().toUnsafe());
    String qualified = (mapped == null ? id : mapped).asSingleFqName().asString();
    if (!SourceVersion.isName(qualified)) {
      return MISSING;
    }
    List<String> texts = new ArrayList<>();
    List<FirTypeParameterRef> declared = found.getTypeParameters();
    for (int i = 0; i < arguments.length && arguments.length == declared.size(); i++) {
      if (!(declared.get(i) instanceof FirTypeParameter variable)) {
        return qualified; // an inner class of a generic one stays raw
      }
      texts.add(argument(arguments[i], isParameter ? variable.getVariance() : Variance.INVARIANT));
    }
    return qualified + angled(texts);
  }

  private String argument(ConeTypeProjection argument, Variance declared) {
    if (!(argument instanceof ConeKotlinTypeProjection typed)) {
      return "?";
    }
    String text = boxed(typed.getType(), false);
    FirClass found = classOf(typed.getType());
    boolean isFinal = found != null && found.getStatus().getModality() == Modality.FINAL;
    if (argument.getKind() == ProjectionKind.OUT || declared == Variance.OUT_VARIANCE && !isFinal) {
      return "? extends " + text;
    }
    return argument.getKind() == ProjectionKind.IN || declared == Variance.IN_VARIANCE && !OBJECT.equals(text) ? "? super " + text : text;
  }

  String parameters(List<? extends FirTypeParameterRef> all) {
    List<String> texts = new ArrayList<>();
    for (FirTypeParameterRef each : all) {
      if (each instanceof FirTypeParameter variable) {
        List<String> bounds = variable.getBounds().stream().map(this::boxed).filter(bound -> !OBJECT.equals(bound)).toList();
        texts.add(variable.getName().asString() + (bounds.isEmpty() ? "" : " extends " + String.join(" & ", bounds)));
      }
    }
    return angled(texts);
  }

  private static String angled(List<String> texts) {
    return texts.isEmpty() ? "" : "<" + String.join(", ", texts) + ">";
  }
}
