import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/**
 * Downloads the jars that some POMs name: {@code Fetch POMS CACHE WHOLE PARTIAL}. Those in the
 * folder POMS whose names start with "base-" serve only as parents and BOMs.
 *
 * <p>It lists them in WHOLE, which later runs reuse, or if any is missing in PARTIAL, and then fails.
 */
final class Fetch {
  /** The part that needs Maven's resolver, which a host with no Maven could not install. */
  interface Downloader {
    /** Returns the jars that it could get, and notes the others. */
    Collection<Path> download(List<Path> poms, Path cache, Failures failures) throws Exception;
  }

  private static final int MOST_FAILURES_SHOWN = 10;

  private Fetch() {}

  public static void main(String[] args) throws Exception {
    Path cache = Path.of(args[1]);
    Path whole = Path.of(args[2]);
    Path lacking = Path.of(whole + ".lacking"); // Gradle may have got Google's libraries since
    if (!Files.deleteIfExists(lacking) && ClassPath.isSound(whole, cache)) {
      return;
    }
    Files.deleteIfExists(whole);
    List<Path> poms;
    try (var files = Files.list(Path.of(args[0]))) {
      poms = files.sorted().toList();
    }
    var failures = new Failures();
    Collection<Path> jars = downloader().download(poms, cache, failures);
    if (failures.lacksGoogles) {
      ClassPath.write(lacking, cache, List.of());
    }
    ClassPath.write(failures.lines.isEmpty() ? whole : Path.of(args[3]), cache, jars);
    failures.lines.stream().limit(MOST_FAILURES_SHOWN).forEach(System.err::println);
    if (failures.lines.size() > MOST_FAILURES_SHOWN) {
      System.err.println("and " + (failures.lines.size() - MOST_FAILURES_SHOWN) + " more");
    }
    System.exit(failures.lines.isEmpty() ? 0 : 1);
  }

  private static Downloader downloader() throws ReflectiveOperationException {
    try {
      return Class.forName("Resolver").asSubclass(Downloader.class).getDeclaredConstructor().newInstance();
    } catch (ClassNotFoundException absent) {
      System.err.println("mvn is not on PATH; install Maven, or use --runtime container");
      System.exit(1);
      throw absent;
    }
  }
}
