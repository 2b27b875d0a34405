import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.annotation.processing.Processor;

/** The pinned Lombok, which is the only annotation processor that ever runs. */
final class Lombok {
  private static final String PROCESSOR = "lombok.launch.AnnotationProcessorHider$AnnotationProcessor";
  private static final Pattern MENTION = Pattern.compile("\\blombok\\s*\\.");

  private final Path jar;
  private final ClassLoader loader;

  Lombok(Path jar) throws IOException {
    this.jar = jar;
    this.loader = new URLClassLoader(new URL[] {jar.toUri().toURL()});
  }

  /** Returns its jar if it is installed and the project uses it, else nothing. */
  List<Path> jarsFor(Project project) {
    boolean used = Files.exists(jar) && project.sources.values().stream().anyMatch(Lombok::isUsedBy);
    return used ? List.of(jar) : List.of();
  }

  static boolean isUsedBy(Source source) {
    return !source.isKotlin() && source.text.contains("lombok") && MENTION.matcher(source.text).find();
  }

  void addTo(JavacTask task) {
    try {
      var constructor = loader.loadClass(PROCESSOR).getDeclaredConstructor();
      constructor.setAccessible(true);
      task.setProcessors(List.of((Processor) constructor.newInstance()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
