import java.util.HashMap;
import java.util.Map;

/** A {@link Stub} in the making. */
final class StubText {
  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, String> symbols = new HashMap<>();

  StubText add(String code) {
    text.append(code).append('\n');
    return this;
  }

  /** Adds a declaration, or the start of one. */
  StubText add(String code, KotlinSymbols.Target target) {
    if (!target.equals(KotlinSymbols.Target.LOCAL)) {
      symbols.put(text.length(), target.symbol());
    }
    return add(code);
  }

  StubText add(StubText other) {
    other.symbols.forEach((offset, symbol) -> symbols.put(text.length() + offset, symbol));
    text.append(other.text);
    return this;
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** Returns it as a file of a package. */
  Stub inPackage(String name) {
    StubText file = new StubText().add(name.isEmpty() ? "" : "package " + name + ";").add(this);
    return new Stub(file.text.toString(), file.symbols);
  }
}
