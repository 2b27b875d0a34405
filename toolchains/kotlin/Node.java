import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jetbrains.kotlin.KtLightSourceElement;
import org.jetbrains.kotlin.KtNodeTypes;
import org.jetbrains.kotlin.KtSourceElement;
import org.jetbrains.kotlin.com.intellij.lang.LighterASTNode;
import org.jetbrains.kotlin.com.intellij.openapi.util.Ref;
import org.jetbrains.kotlin.com.intellij.psi.tree.IElementType;
import org.jetbrains.kotlin.com.intellij.util.diff.FlyweightCapableTreeStructure;
import org.jetbrains.kotlin.lexer.KtTokens;

/** A node of a Kotlin file's parse tree. A missing one is {@link #NONE}, so that lookups can be chained. */
record Node(FlyweightCapableTreeStructure<LighterASTNode> tree, LighterASTNode raw) {
  static final Node NONE = new Node(null, null);

  /** Returns where a resolved element comes from, which for a made-up one is what it was made for. */
  static Node of(KtSourceElement source) {
    return source instanceof KtLightSourceElement light ? new Node(light.getTreeStructure(), light.getLighterASTNode()) : NONE;
  }

  boolean exists() {
    return raw != null;
  }

  boolean is(IElementType... types) {
    return exists() && Arrays.asList(types).contains(raw.getTokenType());
  }

  int start() {
    return raw.getStartOffset();
  }

  int end() {
    return raw.getEndOffset();
  }

  String text() {
    return exists() ? tree.toString(raw).toString() : "";
  }

  /** Returns a name without its backticks. */
  String name() {
    return text().replace("`", "");
  }

  Node parent() {
    return exists() ? new Node(tree, tree.getParent(raw)) : NONE;
  }

  List<Node> children() {
    if (!exists()) {
      return List.of();
    }
    Ref<LighterASTNode[]> found = new Ref<>();
    int count = tree.getChildren(raw, found);
    List<Node> children = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      children.add(new Node(tree, found.get()[i]));
    }
    return children;
  }

  List<Node> all(IElementType... types) {
    return children().stream().filter(child -> child.is(types)).toList();
  }

  Node first(IElementType... types) {
    return children().stream().filter(child -> child.is(types)).findFirst().orElse(NONE);
  }

  Node last() {
    List<Node> children = children();
    return children.isEmpty() ? NONE : children.get(children.size() - 1);
  }

  boolean hasModifier(IElementType keyword) {
    return first(KtNodeTypes.MODIFIER_LIST).first(keyword).exists();
  }

  /** Returns the names of a path such as a.b.C, less type arguments, in order. */
  List<Node> path() {
    if (is(KtNodeTypes.REFERENCE_EXPRESSION)) {
      return all(KtTokens.IDENTIFIER);
    }
    return all(KtNodeTypes.REFERENCE_EXPRESSION, KtNodeTypes.DOT_QUALIFIED_EXPRESSION, KtNodeTypes.CALL_EXPRESSION, KtNodeTypes.USER_TYPE)
        .stream()
        .flatMap(part -> part.path().stream())
        .toList();
  }
}
