import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.util.version.GenericVersionScheme;
import org.eclipse.aether.version.InvalidVersionSpecificationException;
import org.eclipse.aether.version.Version;

/** What the user's own Gradle has downloaded, as GROUP/NAME/VERSION/HASH/FILE. A container has none of it. */
final class GradleCache {
  private static final Pattern GOOGLES =
      Pattern.compile(
          "(androidx|android\\.arch|com\\.android|com\\.google\\.(android|ar|firebase|gms|mlkit|testing\\.platform))(\\..*)?");

  private static final String FOLDER = System.getenv("CG_GRADLE_FILES");

  private GradleCache() {}

  /** Reports whether a group is published in Google's Maven repository, and not in Maven Central. */
  static boolean isGoogles(String group) {
    return GOOGLES.matcher(group).matches();
  }

  /**
   * Returns the file of an artifact, or null. Google's libraries raise each other's versions in ways
   * that no POM tells, so for those the next version that Gradle has will do.
   */
  static File find(Artifact wanted) {
    if (FOLDER == null || wanted.isSnapshot() || !wanted.getClassifier().isEmpty()) {
      return null;
    }
    Version least = parse(wanted.getVersion());
    boolean orLater = isGoogles(wanted.getGroupId());
    return list(Path.of(FOLDER, wanted.getGroupId(), wanted.getArtifactId()).toFile())
        .filter(at -> at.getName().equals(wanted.getVersion()) || orLater && parse(at.getName()).compareTo(least) > 0)
        .sorted(Comparator.comparing(at -> parse(at.getName())))
        .flatMap(at -> mainFile(at, wanted).stream())
        .findFirst()
        .orElse(null);
  }

  /** Gradle's metadata may give a file another name than Maven's, such as ui-release.aar. */
  private static Optional<File> mainFile(File version, Artifact wanted) {
    String classified = wanted.getArtifactId() + "-" + version.getName() + "-";
    return list(version)
        .flatMap(GradleCache::list)
        .filter(file -> file.getName().endsWith("." + wanted.getExtension()) && !file.getName().startsWith(classified))
        .filter(file -> !file.getName().matches(".*-(sources|javadoc)\\.jar"))
        .findFirst();
  }

  private static Stream<File> list(File folder) {
    return List.of(Objects.requireNonNullElse(folder.listFiles(), new File[0])).stream().sorted();
  }

  static Version parse(String version) {
    try {
      return new GenericVersionScheme().parseVersion(version);
    } catch (InvalidVersionSpecificationException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
