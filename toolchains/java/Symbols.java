import com.sun.source.util.Trees;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.tree.JCTree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/**
 * Names elements as SCIP does. The package of a symbol is the file that declares it, so that two
 * classes of one name stay apart, or "jdk" for the JDK and all jars.
 */
final class Symbols {
  private static final String LIBRARY = "javac . jdk . ";

  final Generated generated;

  private final Project project;
  private final Trees trees;
  private final Signatures signatures;
  private final Map<Element, String> names = new HashMap<>();
  private final Set<Element> described = new HashSet<>();

  Symbols(Project project, Trees trees, Generated generated, Signatures signatures) {
    this.generated = generated;
    this.project = project;
    this.trees = trees;
    this.signatures = signatures;
  }

  /** Returns the symbol of an element, or "" if it has no name outside its file. */
  String global(Element element) {
    String name = names.get(element);
    if (name == null) {
      name = compose(element);
      names.put(element, name);
    }
    return name;
  }

  /** Keeps the signature of an element that is used, if the JDK or a jar declares it. */
  void describe(Element element) {
    if (global(element).startsWith(LIBRARY) && described.add(element)) {
      signatures.add(global(element), element);
    }
  }

  private String compose(Element element) {
    if (element instanceof PackageElement folder) {
      return ofPackage(folder.getQualifiedName().toString());
    }
    Source source = sourceOf(element);
    if (source != null && source.stub != null) {
      return trees.getTree(element) instanceof JCTree tree
          ? source.stub.symbols().getOrDefault(tree.getStartPosition(), "")
          : "";
    }
    Element owner = element.getEnclosingElement();
    String name = escape(element.getSimpleName().toString());
    if (owner instanceof PackageElement folder && element instanceof TypeElement) {
      return home(source) + namespaces(folder.getQualifiedName().toString()) + name + "#";
    }
    String outer = owner instanceof TypeElement ? global(owner) : "";
    if (outer.isEmpty() || element.getSimpleName().isEmpty() || generated.has(element)) {
      return "";
    }
    if (element instanceof TypeElement) {
      return outer + name + "#";
    }
    if (element instanceof ExecutableElement) {
      return isImplicit(element) ? "" : outer + name + "(" + overload(element) + ").";
    }
    return element.getKind().isField() ? outer + name + "." : "";
  }

  /** Reports whether the compiler added a member to a class of the repository, as it does values(). */
  boolean isImplicit(Element member) {
    return sourceOf(member) != null && trees.getTree(member) == null;
  }

  /**
   * Numbers the overloads that are written, as Kotlin's compiler can too. cg joins those of a
   * library, each with the signature of its own symbol.
   */
  private String overload(Element method) {
    long earlier =
        method.getEnclosingElement().getEnclosedElements().stream()
            .takeWhile(member -> !member.equals(method))
            .filter(member -> member.getSimpleName().equals(method.getSimpleName()))
            .filter(member -> member instanceof ExecutableElement && !isImplicit(member) && !generated.has(member))
            .count();
    return earlier == 0 ? "" : "+" + earlier;
  }

  /** Returns the file that declares an element, or null if the JDK, a jar or a generator does. */
  Source sourceOf(Element element) {
    return outermost(element) instanceof ClassSymbol type && type.sourcefile != null
        ? project.written(type.sourcefile.toUri())
        : null;
  }

  /** Reports whether an element is in a class of a repeated name, and not in the chosen one. */
  boolean isRival(Element element, Map<String, Source> choices) {
    if (outermost(element) instanceof TypeElement type) {
      String name = type.getQualifiedName().toString();
      return project.isRepeated(name) && choices.get(name) != sourceOf(type);
    }
    return false;
  }

  private static Element outermost(Element element) {
    Element owner = element.getEnclosingElement();
    return owner == null || owner.getKind() == ElementKind.PACKAGE ? element : outermost(owner);
  }

  /** Returns how the symbols of a file start, or for null those of a library. */
  static String home(Source source) {
    return source == null ? LIBRARY : "javac . " + source.path.replace(" ", "  ") + " . ";
  }

  static String ofPackage(String name) {
    return "javac . . . " + namespaces(name);
  }

  static String namespaces(String packageName) {
    var text = new StringBuilder();
    if (!packageName.isEmpty()) {
      for (String part : packageName.split("\\.")) {
        text.append(escape(part)).append('/');
      }
    }
    return text.toString();
  }

  static String escape(String name) {
    boolean plain =
        name.chars().allMatch(c -> c == '_' || c == '$' || c < 128 && Character.isLetterOrDigit(c));
    return plain ? name : "`" + name + "`";
  }
}
