import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.zip.ZipFile;

/**
 * A list of jars and Android's .aar files: one to a line, relative to the cache folder. A line
 * "sdk A B..." means the first of those paths that the host's Android SDK has.
 */
final class ClassPath {
  private ClassPath() {}

  /** Returns the jars for a compiler. */
  static List<Path> read(Path list, Path cache) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String line : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
      if (line.startsWith("sdk ")) {
        Android.inSdk(List.of(line.substring("sdk ".length()).split(" "))).ifPresent(jars::add);
      } else {
        jars.addAll(line.endsWith(".aar") ? Android.unpack(cache.resolve(line)) : List.of(cache.resolve(line)));
      }
    }
    return jars;
  }

  /** Reports whether a list of downloads is there, with each of its files. */
  static boolean isSound(Path list, Path cache) throws IOException {
    return Files.exists(list) && Files.readAllLines(list).stream().map(cache::resolve).allMatch(ClassPath::opens);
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
