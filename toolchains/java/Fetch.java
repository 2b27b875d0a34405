import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Downloads the jars that some POMs name: {@code Fetch POMS CACHE WHOLE PARTIAL}. Those in the
 * folder POMS whose names start with "base-" serve only as parents and BOMs.
 *
 * <p>It lists them in WHOLE, which later runs reuse, or if any is missing in PARTIAL, and then fails.
 */
final class Fetch {
  /** The part that needs Maven's resolver, which a host with no Maven could not install. */
  interface Downloader {
    /** Returns the jars that it could get, and adds a line to failures for each other. */
    Collection<Path> download(List<Path> poms, Path cache, Set<String> failures) throws Exception;
  }

  private static final int MOST_FAILURES_SHOWN = 10;

  private Fetch() {}

  public static void main(String[] args) throws Exception {
    Path cache = Path.of(args[1]);
    Path whole = Path.of(args[2]);
    if (Files.exists(whole) && ClassPath.read(whole, cache).stream().allMatch(ClassPath::opens)) {
      return;
    }
    Files.deleteIfExists(whole);
    List<Path> poms;
    try (var files = Files.list(Path.of(args[0]))) {
      poms = files.sorted().toList();
    }
    Set<String> failures = new TreeSet<>();
    Collection<Path> jars = downloader().download(poms, cache, failures);
    ClassPath.write(failures.isEmpty() ? whole : Path.of(args[3]), cache, jars);
    failures.stream().limit(MOST_FAILURES_SHOWN).forEach(System.err::println);
    if (failures.size() > MOST_FAILURES_SHOWN) {
      System.err.println("and " + (failures.size() - MOST_FAILURES_SHOWN) + " more");
    }
    System.exit(failures.isEmpty() ? 0 : 1);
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
