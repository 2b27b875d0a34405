import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.lang.model.SourceVersion;
import org.jetbrains.kotlin.descriptors.Modality;
import org.jetbrains.kotlin.descriptors.Visibilities;
import org.jetbrains.kotlin.fir.FirSession;
import org.jetbrains.kotlin.fir.declarations.FirAnnotationUtilsKt;
import org.jetbrains.kotlin.fir.declarations.FirCallableDeclaration;
import org.jetbrains.kotlin.fir.declarations.FirConstructor;
import org.jetbrains.kotlin.fir.declarations.FirFunction;
import org.jetbrains.kotlin.fir.declarations.FirNamedFunction;
import org.jetbrains.kotlin.fir.declarations.FirProperty;
import org.jetbrains.kotlin.fir.declarations.FirValueParameter;
import org.jetbrains.kotlin.fir.expressions.FirAnnotation;
import org.jetbrains.kotlin.fir.expressions.FirCall;
import org.jetbrains.kotlin.fir.expressions.FirLiteralExpression;
import org.jetbrains.kotlin.load.java.JvmAbi;
import org.jetbrains.kotlin.name.ClassId;

/** Writes Kotlin's functions, properties and constructors as Java. */
final class MemberStubs {
  /** Where a member is written. A companion's static ones are also in the class around it. */
  enum Place { FILE, CLASS, INTERFACE, ANNOTATION, OBJECT, AROUND_COMPANION }

  private static final String BODY = " { throw null; }";

  private final FirSession session;
  private final KotlinSymbols symbols;
  private final JavaTypes types;

  MemberStubs(FirSession session, KotlinSymbols symbols, JavaTypes types) {
    this.session = session;
    this.symbols = symbols;
    this.types = types;
  }

  private FirAnnotation find(List<FirAnnotation> annotations, String name) {
    return FirAnnotationUtilsKt.getAnnotationByClassId(annotations, ClassId.fromString("kotlin/jvm/" + name), session);
  }

  private boolean has(FirCallableDeclaration member, String annotation) {
    return member != null && find(member.getAnnotations(), annotation) != null;
  }

  String jvmName(List<FirAnnotation> annotations, String otherwise) {
    FirAnnotation annotation = find(annotations, "JvmName");
    if (annotation instanceof FirCall call && !call.getArgumentList().getArguments().isEmpty()) {
      var argument = call.getArgumentList().getArguments().get(0);
      return argument instanceof FirLiteralExpression literal ? String.valueOf(literal.getValue()) : Node.of(argument.getSource()).text().replaceAll("^.*?\"|\"$", "");
    }
    return otherwise;
  }

  private boolean isHidden(FirCallableDeclaration member) {
    return member == null || Visibilities.INSTANCE.isPrivate(member.getStatus().getVisibility()) || has(member, "JvmSynthetic");
  }

  void write(StubText out, FirCallableDeclaration member, Place place) {
    if (isHidden(member) || member.getStatus().isStatic()) { // javac adds an enum's own
      return;
    }
    if (member instanceof FirNamedFunction function) {
      boolean suspends = function.getStatus().isSuspend();
      String result = suspends ? "java.lang.Object" : types.result(function.getReturnTypeRef());
      for (List<String> parameters : overloads(function)) {
        if (suspends) {
          parameters.add("kotlin.coroutines.Continuation<? super " + types.boxed(function.getReturnTypeRef()) + ">");
        }
        method(out, function, function, place, result, function.getName().asString(), parameters);
      }
    } else if (member instanceof FirProperty property) {
      property(out, property, place);
    }
  }

  void constructor(StubText out, FirConstructor constructor, String name) {
    if (!isHidden(constructor)) {
      overloads(constructor).forEach(parameters -> out.add("public " + name + list(parameters) + BODY, symbols.of(constructor)));
    }
  }

  private void property(StubText out, FirProperty property, Place place) {
    String name = property.getName().asString();
    String type = types.value(property.getReturnTypeRef(), false);
    boolean isOnlyField = property.getStatus().isConst() || has(property, "JvmField") || has(property.getBackingField(), "JvmField");
    if (SourceVersion.isName(name) && place == Place.ANNOTATION) {
      out.add("public " + type + " " + name + "();", symbols.of(property));
      return;
    }
    if (SourceVersion.isName(name) && (isOnlyField || property.getStatus().isLateInit())) {
      out.add((place == Place.CLASS ? "public " : "public static ") + type + " " + name + ";", symbols.of(property));
    }
    if (!isOnlyField && !isHidden(property.getGetter())) {
      method(out, property, property.getGetter(), place, type, JvmAbi.getterName(name), List.of());
    }
    if (!isOnlyField && !isHidden(property.getSetter())) {
      method(out, property, property.getSetter(), place, "void", JvmAbi.setterName(name), List.of(types.value(property.getReturnTypeRef(), true)));
    }
  }

  /** The function is the member, or one of its accessors. */
  private void method(StubText out, FirCallableDeclaration member, FirFunction function, Place place, String result, String usual, List<String> own) {
    String name = jvmName(function.getAnnotations(), usual);
    boolean isStatic = place == Place.FILE || place != Place.CLASS && (has(member, "JvmStatic") || has(function, "JvmStatic"));
    if (!SourceVersion.isName(name) || place == Place.AROUND_COMPANION && !isStatic) {
      return;
    }
    List<String> parameters = new ArrayList<>();
    member.getContextParameters().forEach(parameter -> parameters.add(types.value(parameter.getReturnTypeRef(), true)));
    if (member.getReceiverParameter() != null) {
      parameters.add(types.value(member.getReceiverParameter().getTypeRef(), true));
    }
    parameters.addAll(own);
    boolean isAbstract = member.getStatus().getModality() == Modality.ABSTRACT;
    String modifier = isStatic ? "static " : isAbstract ? "abstract " : place == Place.INTERFACE ? "default " : "";
    String header = "public " + modifier + types.parameters(member.getTypeParameters()) + " " + result + " " + name + list(parameters);
    out.add(header + (isAbstract ? ";" : BODY), symbols.of(member));
  }

  /** Returns the parameters' types, and those of each shorter form that leaves out defaults. */
  private List<List<String>> overloads(FirFunction function) {
    List<FirValueParameter> left = new ArrayList<>(function.getValueParameters());
    List<List<String>> forms = new ArrayList<>(List.of(typesOf(left, function)));
    if (has(function, "JvmOverloads")) {
      for (int i = left.size() - 1; i >= 0; i--) {
        if (left.get(i).getDefaultValue() != null) {
          left.remove(i);
          forms.add(typesOf(left, function));
        }
      }
    } else if (function instanceof FirConstructor constructor && constructor.isPrimary()
        && !left.isEmpty() && left.stream().allMatch(parameter -> parameter.getDefaultValue() != null)) {
      forms.add(new ArrayList<>());
    }
    return forms;
  }

  private List<String> typesOf(List<FirValueParameter> parameters, FirFunction function) {
    List<String> texts = new ArrayList<>();
    for (FirValueParameter parameter : parameters) {
      String type = types.value(parameter.getReturnTypeRef(), true);
      boolean spreads = parameter.isVararg() && texts.size() == parameters.size() - 1 && !function.getStatus().isSuspend();
      texts.add(spreads ? type.replaceFirst("\\[]$", "...") : type);
    }
    return texts;
  }

  private static String list(List<String> types) {
    return "(" + String.join(", ", IntStream.range(0, types.size()).mapToObj(i -> types.get(i) + " p" + i).toList()) + ")";
  }
}
