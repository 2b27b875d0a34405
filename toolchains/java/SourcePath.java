import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Lets the compiler find any type of the project by its name, whatever folder it is in. */
final class SourcePath extends ForwardingJavaFileManager<JavaFileManager> {
  private final Project project;
  private final Map<String, Source> choices;

  /** A file, as the home of one of its types. */
  private static final class Home extends ForwardingJavaFileObject<Source> {
    final String type;

    Home(Source source, String type) {
      super(source);
      this.type = type;
    }
  }

  SourcePath(JavaFileManager platform, Project project, Map<String, Source> choices) {
    super(platform);
    this.project = project;
    this.choices = choices;
  }

  @Override
  public boolean hasLocation(Location location) {
    return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (location != StandardLocation.SOURCE_PATH) {
      return super.list(location, packageName, kinds, recurse);
    }
    List<JavaFileObject> found = new ArrayList<>();
    project
        .typesIn(packageName)
        .forEach(
            (type, declaring) -> {
              Source source = declaring.size() == 1 ? declaring.get(0) : choices.get(type);
              if (source != null) {
                found.add(new Home(source, type));
              }
            });
    return found;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Home home ? home.type : super.inferBinaryName(location, file);
  }
}
