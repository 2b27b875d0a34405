import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.SimpleJavaFileObject;

/** One file of the repository. */
final class Source extends SimpleJavaFileObject {
  final String path;
  final String text;
  final String module;

  /** Whether it gets a document, or is only read for the sake of those that do. */
  final boolean indexed;

  /** The qualified names of its top-level types. */
  final List<String> types = new ArrayList<>();

  /** What javac reads in place of a Kotlin file, or null. */
  Stub stub;

  Source(Path root, String path, String text, String module, boolean indexed) {
    super(root.resolve(path).toUri(), Kind.SOURCE); // Lombok looks for its settings above it
    this.path = path;
    this.text = text;
    this.module = module;
    this.indexed = indexed;
  }

  boolean isKotlin() {
    return path.endsWith(".kt");
  }

  /** A module declaration would hide every package that it does not require. */
  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    if (stub != null) {
      return stub.text();
    }
    return path.endsWith("module-info.java") || isKotlin() ? "" : text;
  }

  /** Any type may be in any file. */
  @Override
  public boolean isNameCompatible(String name, Kind kind) {
    return kind == Kind.SOURCE
        && !"module-info".equals(name)
        && (!"package-info".equals(name) || path.endsWith("package-info.java"));
  }
}
