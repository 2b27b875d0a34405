import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.zip.ZipFile;

/** A list of jars as a file: one to a line, relative to the cache folder. */
final class ClassPath {
  private ClassPath() {}

  static List<Path> read(Path list, Path cache) throws IOException {
    return Files.exists(list) ? Files.readAllLines(list).stream().map(cache::resolve).toList() : List.of();
  }

  /** Replaces the list in one step, since other runs share the cache. */
  static void write(Path list, Path cache, Collection<Path> jars) throws IOException {
    Files.createDirectories(list.getParent());
    Path draft = list.resolveSibling(UUID.randomUUID() + ".tmp");
    Files.write(draft, jars.stream().map(jar -> cache.relativize(jar).toString()).toList());
    Files.move(draft, list, StandardCopyOption.ATOMIC_MOVE);
  }

  /** One jar that does not open would stop javac from listing any package. */
  static boolean opens(Path jar) {
    try {
      new ZipFile(jar.toFile()).close();
      return true;
    } catch (IOException damaged) {
      return false;
    }
  }
}
