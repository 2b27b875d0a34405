import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The files to read, and which of them each name means. */
final class Project {
  final Map<URI, Source> sources = new LinkedHashMap<>();

  private final Path root;

  /** What a build generates. It counts as a library, and yields to any other class of its name. */
  private final Set<Source> generated = new HashSet<>();

  /** The files that declare each top-level type, by package and qualified name. */
  private final Map<String, Map<String, List<Source>>> packages = new HashMap<>();

  /** The types that several files declare. */
  private final Map<String, List<Source>> repeated = new TreeMap<>();

  /** The paths of the sources to index, or none for all. */
  final Set<String> only = new HashSet<>();

  /** Each module, then those that it depends on, nearest first. */
  private final Map<String, List<String>> needs = new HashMap<>();

  /**
   * Reads a plan: a key and a value in turn, each ended by NUL. The keys "needs", "source" and
   * "input" belong to the last "module". The "generated" files come last, but for any "only".
   */
  Project(Path plan, Path root) throws IOException {
    this.root = root;
    String[] fields = Files.readString(plan).split("\0");
    String module = "";
    for (int i = 0; i + 1 < fields.length; i += 2) {
      String value = fields[i + 1];
      switch (fields[i]) {
        case "module" -> {
          module = value;
          needs.put(module, new ArrayList<>(List.of(module)));
        }
        case "needs" -> needs.get(module).add(value);
        case "only" -> only.add(value);
        default -> {
          String text = new String(Files.readAllBytes(root.resolve(value)), StandardCharsets.UTF_8);
          var source = new Source(root, value, text, module, "source".equals(fields[i]));
          if ("generated".equals(fields[i])) {
            generated.add(source);
          }
          sources.put(source.toUri(), source);
        }
      }
    }
  }

  void declare(Source source, String packageName, String simpleName) {
    String type = packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
    if (source.types.contains(type) || generated.contains(source) && typesIn(packageName).containsKey(type)) {
      return;
    }
    source.types.add(type);
    List<Source> declaring =
        packages
            .computeIfAbsent(packageName, key -> new TreeMap<>())
            .computeIfAbsent(type, key -> new ArrayList<>());
    declaring.add(source);
    if (declaring.size() > 1) {
      repeated.put(type, declaring);
    }
  }

  /** Reports whether a file gets a document in this run. */
  boolean wants(Source source) {
    return source.indexed && (only.isEmpty() || only.contains(source.path));
  }

  /** Adds a file that is only read, and is on no disk. */
  Source add(String path, String module) {
    var source = new Source(root, path, "", module, false);
    sources.put(source.toUri(), source);
    return source;
  }

  /** Returns the repository's own file at an address, or null. */
  Source written(URI address) {
    Source source = sources.get(address);
    return generated.contains(source) ? null : source;
  }

  Map<String, List<Source>> typesIn(String packageName) {
    return packages.getOrDefault(packageName, Map.of());
  }

  boolean isRepeated(String type) {
    return repeated.containsKey(type);
  }

  /** Returns the file that a module means by each repeated name, where that is certain. */
  Map<String, Source> choices(String module) {
    Map<String, Source> chosen = new HashMap<>();
    repeated.forEach(
        (type, declaring) -> {
          for (String needed : needs.get(module)) {
            List<Source> here = declaring.stream().filter(s -> s.module.equals(needed)).toList();
            if (here.size() == 1) {
              chosen.put(type, here.get(0));
            }
            if (!here.isEmpty()) {
              break;
            }
          }
        });
    return chosen;
  }
}
