import com.sun.source.util.JavacTask;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;

/** Questions about the members of a class and its ancestors. */
final class Members {
  private final Elements elements;

  Members(JavacTask task) {
    this.elements = task.getElements();
  }

  /** Returns the members that bear a name, in a class and all above it. */
  List<Element> named(TypeElement type, Name name) {
    Set<TypeElement> lineage = new LinkedHashSet<>();
    collect(type, lineage);
    List<Element> found = new ArrayList<>();
    for (TypeElement each : lineage) {
      for (Element member : each.getEnclosedElements()) {
        if (member.getSimpleName().equals(name)) {
          found.add(member);
        }
      }
    }
    return found;
  }

  private static void collect(TypeElement type, Set<TypeElement> lineage) {
    if (lineage.add(type)) {
      List<TypeMirror> bases = new ArrayList<>(type.getInterfaces());
      bases.add(type.getSuperclass());
      for (TypeMirror base : bases) {
        if (base.getKind() == TypeKind.DECLARED) {
          collect((TypeElement) ((DeclaredType) base).asElement(), lineage);
        }
      }
    }
  }

  List<Element> overriddenBy(ExecutableElement method) {
    var owner = (TypeElement) method.getEnclosingElement();
    return named(owner, method.getSimpleName()).stream()
        .filter(m -> m instanceof ExecutableElement other && elements.overrides(method, other, owner))
        .toList();
  }

  /** Reports whether another method of the name would take as many arguments. */
  boolean hasRival(ExecutableElement method, int arguments) {
    var owner = (TypeElement) method.getEnclosingElement();
    return named(owner, method.getSimpleName()).stream()
        .filter(m -> m.getKind() == ElementKind.METHOD || m.getEnclosingElement().equals(owner))
        .anyMatch(
            m ->
                m instanceof ExecutableElement other
                    && !other.equals(method)
                    && (other.isVarArgs()
                        ? other.getParameters().size() <= arguments + 1
                        : other.getParameters().size() == arguments)
                    && !elements.overrides(method, other, owner));
  }
}
