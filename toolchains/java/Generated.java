import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;

/** Tells what Lombok added to a file from what is written in it. Positions do not: it borrows them. */
final class Generated {
  /** The methods that touch fields without being made for one of them. */
  private static final Set<String> OF_WHOLE_OBJECT =
      Set.of("toString", "equals", "hashCode", "build", "toBuilder");

  private static final Set<String> BUILDERS = Set.of("lombok.Builder", "lombok.experimental.SuperBuilder");

  private final Trees trees;
  private final Set<Tree> written = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Element, Boolean> added = new IdentityHashMap<>();

  Generated(Trees trees) {
    this.trees = trees;
  }

  /** Notes a file as it was parsed, before Lombok changes it. */
  void remember(CompilationUnitTree unit) {
    new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void unused) {
        written.add(tree);
        return super.scan(tree, unused);
      }
    }.scan(unit, null);
  }

  boolean has(CompilationUnitTree unit, Tree tree) {
    return written.contains(unit) && !written.contains(tree);
  }

  /** Reports whether a member or a nested class was added. */
  boolean has(Element element) {
    if (written.isEmpty() || !(element.getEnclosingElement() instanceof TypeElement)) {
      return false;
    }
    return added.computeIfAbsent(element, this::isDeclaredByAddedTree);
  }

  private boolean isDeclaredByAddedTree(Element element) {
    TreePath path = trees.getPath(element);
    return path != null && has(path.getCompilationUnit(), path.getLeaf());
  }

  /** Returns the field that an added getter, setter or builder method is made for, or null. */
  Element fieldOf(Element method) {
    if (method.getKind() != ElementKind.METHOD || !(trees.getTree(method) instanceof MethodTree tree)) {
      return null;
    }
    Element owner = method.getEnclosingElement();
    String name = firstField(tree, owner.getSimpleName());
    if (name == null || OF_WHOLE_OBJECT.contains(tree.getName().toString()) && !name.contentEquals(tree.getName())) {
      return null;
    }
    Element own = writtenField(owner, name);
    Element outer = owner.getEnclosingElement();
    // The builder of a constructor or a method is named after its parameters, not after fields.
    return own == null && hasBuilder(outer) ? writtenField(outer, name) : own;
  }

  /** Returns the first field that a method touches, less a builder's suffix such as $value. */
  private static String firstField(MethodTree method, Name owner) {
    return new TreeScanner<String, Void>() {
      @Override
      public String visitMemberSelect(MemberSelectTree select, Void unused) {
        if (select.getExpression() instanceof IdentifierTree of) {
          boolean own = of.getName().contentEquals("this") || of.getName().equals(owner);
          return own ? select.getIdentifier().toString().replaceFirst("\\$(value|key|set)$", "") : null;
        }
        boolean delegates = select.getIdentifier().equals(method.getName());
        return delegates ? null : super.visitMemberSelect(select, unused);
      }

      @Override
      public String reduce(String later, String earlier) {
        return earlier == null ? later : earlier;
      }
    }.scan(method.getBody(), null);
  }

  private Element writtenField(Element type, String name) {
    return type.getEnclosedElements().stream()
        .filter(member -> member.getKind().isField() && member.getSimpleName().contentEquals(name) && !has(member))
        .findFirst()
        .orElse(null);
  }

  private boolean hasBuilder(Element type) {
    return trees.getTree(type) instanceof ClassTree
        && type.getAnnotationMirrors().stream().anyMatch(a -> BUILDERS.contains(a.getAnnotationType().toString()));
  }
}
