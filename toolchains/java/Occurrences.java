import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A SCIP document that is written by offsets. */
final class Occurrences {
  private final int[] lineStarts;
  private final Scip message;

  Occurrences(Source source) {
    String text = source.text;
    this.message = Scip.document(source.path, source.isKotlin() ? "Kotlin" : "Java");
    this.lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(i -> i == 0 || text.charAt(i - 1) == '\n')
            .toArray();
  }

  void add(String symbol, int start, int end, boolean definition) {
    int found = Arrays.binarySearch(lineStarts, start);
    int line = found >= 0 ? found : -found - 2;
    message.addOccurrence(symbol, line, start - lineStarts[line], end - lineStarts[line], definition);
  }

  void addError() {
    message.addError();
  }

  void addImplementations(String symbol, List<String> implemented) {
    message.addImplementations(symbol, implemented);
  }

  byte[] toBytes() {
    return message.toBytes();
  }
}
