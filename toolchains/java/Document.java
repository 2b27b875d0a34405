import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;

/** Collects the occurrences of one file. */
final class Document {
  final String text;
  final Symbols symbols;

  private final Map<String, Source> choices;
  private final Map<Element, String> locals = new HashMap<>();
  private final Occurrences occurrences;

  Document(Source source, Map<String, Source> choices, Symbols symbols) {
    this.text = source.text;
    this.symbols = symbols;
    this.choices = choices;
    this.occurrences = new Occurrences(source);
  }

  /** Adds an occurrence if the name stands at start, as one that the compiler made up does not. */
  void add(Element element, String name, int start, boolean definition) {
    int end = start + name.length();
    if (name.isEmpty()
        || !text.startsWith(name, start)
        || end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))
        || symbols.isRival(element, choices)) {
      return;
    }
    occurrences.add(symbolOf(element), start, end, definition);
    symbols.describe(element);
  }

  void addOverrides(Element method, List<Element> overridden) {
    if (!overridden.isEmpty()) {
      occurrences.addImplementations(symbolOf(method), overridden.stream().map(this::symbolOf).toList());
      overridden.forEach(symbols::describe);
    }
  }

  private String symbolOf(Element element) {
    String global = symbols.global(element);
    return global.isEmpty()
        ? locals.computeIfAbsent(element, key -> "local " + locals.size())
        : global;
  }

  byte[] toBytes() {
    return occurrences.toBytes();
  }
}
