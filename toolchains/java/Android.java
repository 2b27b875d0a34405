import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The jars of Android's libraries and of its SDK. */
final class Android {
  /** The most that is unpacked of one library, in bytes. */
  private static final int LARGEST = 256 << 20;

  /** The jars of each library, which a resident indexer unpacks once. */
  private static final Map<Path, List<Path>> UNPACKED = new HashMap<>();

  private Android() {}

  /** Returns the first of some jars that the host's SDK has. */
  static Optional<Path> inSdk(List<String> jars) {
    String sdk = System.getenv("ANDROID_HOME");
    return jars.stream().filter(jar -> sdk != null).map(jar -> Path.of(sdk, jar)).filter(ClassPath::opens).findFirst();
  }

  /** Returns the jars in an .aar file. Those of one that is damaged or too large do not open. */
  static List<Path> unpack(Path library) {
    return UNPACKED.computeIfAbsent(library, key -> unpack(library, Path.of(System.getenv("TMPDIR"))));
  }

  private static List<Path> unpack(Path library, Path folder) {
    List<Path> jars = new ArrayList<>();
    int room = LARGEST;
    try (var archive = new ZipFile(library.toFile())) {
      for (ZipEntry entry : archive.stream().filter(e -> e.getName().matches("(classes|libs/[^/]+)\\.jar")).toList()) {
        try (InputStream in = archive.getInputStream(entry)) {
          byte[] jar = in.readNBytes(room);
          room -= jar.length;
          jars.add(Files.write(Files.createTempFile(folder, "", ".jar"), jar));
        }
      }
    } catch (IOException damaged) {
      System.err.println(library.getFileName() + ": " + damaged.getMessage());
    }
    return jars;
  }
}
