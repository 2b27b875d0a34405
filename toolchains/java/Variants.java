import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;

/**
 * Gradle's module metadata, by which a multiplatform library names its part for each platform. The
 * library's own jar has no classes.
 */
final class Variants {
  private record Module(List<Variant> variants) {}

  private record Variant(Map<String, String> attributes, @SerializedName("available-at") Place place) {
    boolean isForAndroid() {
      return "androidJvm".equals(platform()) || "android".equals(attributes.get("org.gradle.jvm.environment"));
    }

    String platform() {
      return attributes == null ? "" : attributes.getOrDefault("org.jetbrains.kotlin.platform.type", "");
    }
  }

  private record Place(String group, String module, String version) {}

  private Variants() {}

  /** Reports whether a library's POM leaves room for that: Gradle published it, and it needs Kotlin. */
  static boolean mayExist(Path pom) throws IOException {
    String text = Files.readString(pom, StandardCharsets.ISO_8859_1);
    return text.contains("published-with-gradle-metadata") && text.contains("org.jetbrains.kotlin");
  }

  /** Returns the part for Android or for a plain JVM, or else for the other of the two. */
  static Optional<Artifact> part(Path metadata, boolean android) throws IOException {
    Module module;
    try {
      module = new Gson().fromJson(Files.readString(metadata), Module.class);
    } catch (JsonParseException broken) {
      throw new IOException("its Gradle metadata is damaged");
    }
    if (module == null || module.variants == null) {
      return Optional.empty();
    }
    return module.variants.stream()
        .filter(v -> v != null && v.place != null && List.of("jvm", "androidJvm").contains(v.platform()))
        .min(Comparator.comparing(v -> v.isForAndroid() != android))
        .map(v -> new DefaultArtifact(v.place.group, v.place.module, "jar", v.place.version));
  }
}
