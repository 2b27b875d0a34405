import java.util.ArrayDeque;
import java.util.Deque;
import org.jetbrains.kotlin.com.intellij.psi.tree.IElementType;
import org.jetbrains.kotlin.com.intellij.psi.tree.TokenSet;
import org.jetbrains.kotlin.lexer.KotlinLexer;
import org.jetbrains.kotlin.lexer.KtTokens;

/** Keeps from K2's parser what is past cg's limit on nesting. Its time grows with the square of a chain such as a.b().c(). */
final class Nesting {
  private static final int MAX_DEPTH = 20_000;

  /** A string counts as its opening quote. */
  private static final TokenSet PASSED_OVER =
      TokenSet.orSet(
          KtTokens.WHITE_SPACE_OR_COMMENT_BIT_SET,
          TokenSet.create(KtTokens.REGULAR_STRING_PART, KtTokens.ESCAPE_SEQUENCE, KtTokens.CLOSING_QUOTE));

  private Nesting() {}

  /** Counts the open brackets, and the signs so far in each of their expressions. */
  static void check(String text) {
    Deque<Integer> opened = new ArrayDeque<>(); // the depth just inside each
    int depth = 0;
    boolean afterSign = false;
    var lexer = new KotlinLexer();
    for (lexer.start(text); lexer.getTokenType() != null; lexer.advance()) {
      IElementType token = lexer.getTokenType();
      if (PASSED_OVER.contains(token)) {
        continue;
      }
      boolean isSign = token != KtTokens.IDENTIFIER && KtTokens.OPERATIONS.contains(token);
      if (token == KtTokens.LPAR || token == KtTokens.LBRACKET || token == KtTokens.LBRACE) {
        opened.push(++depth);
      } else if (token == KtTokens.RPAR || token == KtTokens.RBRACKET || token == KtTokens.RBRACE) {
        depth = opened.isEmpty() ? 0 : opened.pop();
      } else if (isSign) {
        depth++;
      } else if (!afterSign) { // another expression starts
        depth = opened.isEmpty() ? 0 : opened.peek();
      }
      afterSign = isSign;
      if (depth > MAX_DEPTH) {
        throw new IllegalArgumentException("it is nested too deeply");
      }
    }
  }
}
