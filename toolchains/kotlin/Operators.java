import org.jetbrains.kotlin.KtNodeTypes;
import org.jetbrains.kotlin.com.intellij.psi.tree.IElementType;
import org.jetbrains.kotlin.lexer.KtTokens;

/** Finds the sign or the keyword that calls an operator. */
final class Operators {
  private Operators() {}

  /** The compiler has placed the operator's name at one node, and its call at another. */
  static Node signOf(Node name, Node call, String operator) {
    return switch (operator) {
      case "invoke" -> opening(call);
      case "get", "set" -> around(call.is(KtNodeTypes.BINARY_EXPRESSION) ? call.children().get(0) : name, KtNodeTypes.ARRAY_ACCESS_EXPRESSION)
          .first(KtNodeTypes.INDICES).first(KtTokens.LBRACKET);
      case "getValue", "setValue", "provideDelegate" -> around(name, KtNodeTypes.PROPERTY_DELEGATE).first(KtTokens.BY_KEYWORD);
      case "iterator", "hasNext", "next" -> around(name, KtNodeTypes.FOR).first(KtTokens.IN_KEYWORD);
      default -> name.is(KtNodeTypes.OPERATION_REFERENCE) ? name : call.first(KtNodeTypes.OPERATION_REFERENCE);
    };
  }

  private static Node opening(Node call) {
    Node arguments = call.first(KtNodeTypes.VALUE_ARGUMENT_LIST);
    return arguments.exists()
        ? arguments.first(KtTokens.LPAR)
        : call.first(KtNodeTypes.LAMBDA_ARGUMENT).first(KtNodeTypes.LAMBDA_EXPRESSION).first(KtNodeTypes.FUNCTION_LITERAL).first(KtTokens.LBRACE);
  }

  private static Node around(Node node, IElementType type) {
    Node found = node;
    while (found.exists() && !found.is(type)) {
      found = found.parent();
    }
    return found;
  }
}
