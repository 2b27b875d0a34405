import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jetbrains.kotlin.fir.declarations.FirDeclaration;

/** Collects the occurrences of one Kotlin file. */
final class KotlinDocument {
  final KotlinSymbols symbols;

  private final KotlinFile file;
  private final Map<String, Source> choices;
  private final Occurrences occurrences;
  private final Set<List<Object>> added = new HashSet<>();

  KotlinDocument(KotlinFile file, Map<String, Source> choices, KotlinSymbols symbols) {
    this.file = file;
    this.choices = choices;
    this.symbols = symbols;
    this.occurrences = new Occurrences(file.source);
    for (KotlinFile.Declaration declaration : file.declarations.values()) {
      declaration.places().forEach(place -> add(declaration.symbol(), place, true));
    }
  }

  /** Adds a reference at a name or a sign, unless the target is null or another module's namesake. */
  void refer(Node place, FirDeclaration declaration) {
    KotlinSymbols.Target target = declaration == null ? null : symbols.of(declaration);
    if (target != null && !symbols.isRival(target, choices)) {
      add(target.symbol(), place, false);
    }
  }

  void add(String symbol, Node place, boolean definition) {
    if (!place.exists() || place.tree() != file.tree || !added.add(List.of(symbol, place.start(), definition))) {
      return;
    }
    String text = place.text();
    int quote = text.length() > 2 && text.startsWith("`") ? 1 : 0;
    int length = text.startsWith("(") ? 1 : text.length(); // a list of parameters may take several lines
    occurrences.add(symbol, place.start() + quote, place.start() + length - quote, definition);
  }

  void addOverrides(FirDeclaration member, List<FirDeclaration> overridden) {
    if (!overridden.isEmpty()) {
      occurrences.addImplementations(symbols.of(member).symbol(), overridden.stream().map(base -> symbols.of(base).symbol()).toList());
    }
  }

  byte[] toBytes(boolean hasErrors) {
    if (hasErrors || file.hasSyntaxErrors) {
      occurrences.addError();
    }
    return occurrences.toBytes();
  }
}
