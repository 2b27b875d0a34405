import static org.jetbrains.kotlin.KtNodeTypes.CLASS;
import static org.jetbrains.kotlin.KtNodeTypes.CLASS_BODY;
import static org.jetbrains.kotlin.KtNodeTypes.ENUM_ENTRY;
import static org.jetbrains.kotlin.KtNodeTypes.FUN;
import static org.jetbrains.kotlin.KtNodeTypes.OBJECT_DECLARATION;
import static org.jetbrains.kotlin.KtNodeTypes.PACKAGE_DIRECTIVE;
import static org.jetbrains.kotlin.KtNodeTypes.PRIMARY_CONSTRUCTOR;
import static org.jetbrains.kotlin.KtNodeTypes.PROPERTY;
import static org.jetbrains.kotlin.KtNodeTypes.SECONDARY_CONSTRUCTOR;
import static org.jetbrains.kotlin.KtNodeTypes.TYPEALIAS;
import static org.jetbrains.kotlin.KtNodeTypes.TYPE_REFERENCE;
import static org.jetbrains.kotlin.KtNodeTypes.VALUE_PARAMETER;
import static org.jetbrains.kotlin.KtNodeTypes.VALUE_PARAMETER_LIST;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jetbrains.kotlin.KtInMemoryTextSourceFile;
import org.jetbrains.kotlin.KtNodeTypes;
import org.jetbrains.kotlin.KtSourceFile;
import org.jetbrains.kotlin.com.intellij.lang.LighterASTNode;
import org.jetbrains.kotlin.com.intellij.psi.TokenType;
import org.jetbrains.kotlin.com.intellij.util.diff.FlyweightCapableTreeStructure;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.parsing.KotlinLightParser;

/** A parsed file, and the symbols that it declares. They depend on its text alone. */
final class KotlinFile {
  /**
   * What has a symbol. Its definition stands at each of its places. The key is what no other file of
   * a module can declare too, for it or for the top-level declaration around it, or "".
   */
  record Declaration(String name, String symbol, String key, List<Node> places) {}

  final Source source;
  final KtSourceFile handle;
  final FlyweightCapableTreeStructure<LighterASTNode> tree;
  final String packageName;
  final Map<LighterASTNode, Declaration> declarations = new LinkedHashMap<>();

  /** Whether it has an `expect` declaration. */
  final boolean expects;

  boolean hasSyntaxErrors;

  private final Node root;
  private final Map<String, Integer> namesakes = new HashMap<>();

  KotlinFile(Source source) {
    Nesting.check(source.text);
    this.source = source;
    this.handle = new KtInMemoryTextSourceFile(source.path.substring(source.path.lastIndexOf('/') + 1), source.path, source.text);
    this.tree = KotlinLightParser.INSTANCE.buildLightTree(source.text, handle, null);
    this.root = new Node(tree, tree.getRoot());
    this.packageName = root.first(PACKAGE_DIRECTIVE).path().stream().map(Node::name).collect(Collectors.joining("."));
    this.expects = root.children().stream().anyMatch(node -> node.hasModifier(KtTokens.EXPECT_KEYWORD));
    String outer = Symbols.home(source) + Symbols.namespaces(packageName);
    for (Node node : root.children()) {
      // To cg an actual declaration is one with its expected one, so any platform's will do.
      String key = node.hasModifier(KtTokens.ACTUAL_KEYWORD) ? "" : keyOf(node);
      collect(node, outer, key.isEmpty() || packageName.isEmpty() ? key : packageName + "." + key);
    }
  }

  void declareIn(Project project) {
    root.children().stream().map(KotlinFile::keyOf).filter(key -> !key.isEmpty()).forEach(key -> project.declare(source, packageName, key));
  }

  /** A function's or a property's is no name of a class, so javac passes over it. */
  private static String keyOf(Node top) {
    String name = top.first(KtTokens.IDENTIFIER).name();
    if (name.isEmpty() || top.hasModifier(KtTokens.EXPECT_KEYWORD)) {
      return "";
    }
    if (!top.is(FUN, PROPERTY)) {
      return name;
    }
    if (top.hasModifier(KtTokens.PRIVATE_KEYWORD) || "main".equals(name)) {
      return "";
    }
    Node receiver = top.first(TYPE_REFERENCE, KtTokens.IDENTIFIER);
    String parameters =
        top.first(VALUE_PARAMETER_LIST).all(VALUE_PARAMETER).stream()
            .map(parameter -> parameter.first(TYPE_REFERENCE).text())
            .collect(Collectors.joining(","));
    return name + "(" + receiver.text() + (top.is(FUN) ? ":" + parameters : "") + ")";
  }

  private void collect(Node node, String outer, String key) {
    String inner = outer;
    hasSyntaxErrors |= node.is(TokenType.ERROR_ELEMENT);
    if (node.is(CLASS, OBJECT_DECLARATION, TYPEALIAS)) {
      inner = declareClass(node, outer, key);
    } else if (node.is(SECONDARY_CONSTRUCTOR) || node.is(PRIMARY_CONSTRUCTOR) && hasSecondary(node.parent())) {
      List<Node> places = List.of(node.first(KtTokens.CONSTRUCTOR_KEYWORD, VALUE_PARAMETER_LIST));
      String symbol = declare(node, "<init>", outer, "().", key, places);
      inner = node.is(PRIMARY_CONSTRUCTOR) ? outer : symbol;
    } else if (node.is(PRIMARY_CONSTRUCTOR) && declarations.containsKey(node.parent().raw())) {
      declarations.put(node.raw(), new Declaration("<init>", outer, key, List.of())); // the class stands for it
    } else if (node.is(FUN, ENUM_ENTRY) || isProperty(node)) {
      Node name = node.first(KtTokens.IDENTIFIER);
      if (name.exists()) {
        inner = declare(node, name.name(), outer, node.is(FUN) ? "()." : ".", key, List.of(name));
      }
    }
    for (Node child : node.children()) {
      collect(child, inner, key);
    }
  }

  private String declareClass(Node node, String outer, String key) {
    Node name = node.first(KtTokens.IDENTIFIER);
    if (name.exists()) {
      return declare(node, name.name(), outer, "#", key, List.of(name));
    }
    Node companion = node.first(KtNodeTypes.MODIFIER_LIST).first(KtTokens.COMPANION_KEYWORD);
    return companion.exists()
        ? declare(node, "Companion", outer, "#", key, List.of(companion))
        : declare(node, "object", outer, "#", key, List.of());
  }

  private static boolean hasSecondary(Node type) {
    return type.first(CLASS_BODY).first(SECONDARY_CONSTRUCTOR).exists();
  }

  private boolean isProperty(Node node) {
    if (node.is(VALUE_PARAMETER)) {
      return node.first(KtTokens.VAL_KEYWORD, KtTokens.VAR_KEYWORD).exists();
    }
    return node.is(PROPERTY) && (node.parent().is(CLASS_BODY) || node.parent().equals(root));
  }

  /** Only a method's symbol has a place for a number, so a later namesake of another kind has it in its name. */
  private String declare(Node node, String name, String outer, String suffix, String key, List<Node> places) {
    int earlier = namesakes.merge(outer + name + suffix, 1, Integer::sum) - 1;
    String number = earlier == 0 ? "" : "+" + earlier;
    String symbol = outer + ("().".equals(suffix) ? Symbols.escape(name) + "(" + number + ")." : Symbols.escape(name + number) + suffix);
    declarations.put(node.raw(), new Declaration(name, symbol, key, places));
    return symbol;
  }
}
