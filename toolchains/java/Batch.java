import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Files that one run of the compiler can take, because they agree on what each name means. */
final class Batch {
  /** Bounds the memory of a run, in characters of source. */
  private static final int MAX_SIZE = 12_000_000;

  /** Each file, with what it means by the repeated names. */
  final Map<Source, Map<String, Source>> files = new LinkedHashMap<>();

  /** The choices of all the files. */
  final Map<String, Source> choices = new HashMap<>();

  /**
   * Divides the wanted files. What is chosen for each depends only on the modules and the repeated
   * names, and so not on which others are wanted.
   */
  static List<Batch> divide(Project project, Predicate<Source> wanted) {
    List<Batch> batches = new ArrayList<>();
    Map<String, Map<String, Source>> byModule = new HashMap<>();
    for (Source source : project.sources.values()) {
      if (source.indexed || source.isKotlin()) { // javac needs the stubs of Kotlin that is only read
        var ofModule = byModule.computeIfAbsent(source.module, project::choices);
        var own = withOwn(project, ofModule, source);
        place(batches, ofModule);
        Batch batch = place(batches, own);
        if (wanted.test(source)) {
          batch.files.put(source, own);
        }
      }
    }
    return batches.stream().flatMap(batch -> batch.pieces().stream()).toList();
  }

  private List<Batch> pieces() {
    List<Batch> pieces = new ArrayList<>();
    int size = MAX_SIZE;
    for (var file : files.entrySet()) {
      if (size >= MAX_SIZE) {
        pieces.add(new Batch());
        size = 0;
      }
      pieces.get(pieces.size() - 1).files.put(file.getKey(), file.getValue());
      size += file.getKey().text.length();
    }
    pieces.forEach(piece -> piece.choices.putAll(choices));
    return pieces;
  }

  /** A file means its own types, even where its module has others of the same name. */
  private static Map<String, Source> withOwn(
      Project project, Map<String, Source> ofModule, Source source) {
    Map<String, Source> own = new HashMap<>();
    for (String type : source.types) {
      if (project.isRepeated(type) && !source.equals(ofModule.get(type))) {
        own.put(type, source);
      }
    }
    if (own.isEmpty()) {
      return ofModule;
    }
    ofModule.forEach(own::putIfAbsent);
    return own;
  }

  private static Batch place(List<Batch> batches, Map<String, Source> choices) {
    Batch batch = batches.stream().filter(b -> b.admits(choices)).findFirst().orElse(null);
    if (batch == null) {
      batch = new Batch();
      batches.add(batch);
    }
    batch.choices.putAll(choices);
    return batch;
  }

  private boolean admits(Map<String, Source> other) {
    return other.entrySet().stream()
        .allMatch(e -> choices.getOrDefault(e.getKey(), e.getValue()).equals(e.getValue()));
  }

  /** Reports whether a file can join the run without changing what a name means. */
  boolean agreesWith(Project project, Source source) {
    return source.types.stream().allMatch(type -> !project.isRepeated(type) || source.equals(choices.get(type)));
  }

  /** Splits the files in two, to find those that the compiler crashes on. */
  List<Batch> halves() {
    List<Batch> halves = List.of(new Batch(), new Batch());
    files.forEach(
        (source, own) -> {
          Batch half = halves.get(halves.get(0).files.size() < files.size() / 2 ? 0 : 1);
          half.files.put(source, own);
        });
    halves.forEach(half -> half.choices.putAll(choices));
    return halves;
  }
}
