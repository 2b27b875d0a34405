import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.JavacTaskImpl;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Writes a SCIP index of Java sources: {@code Indexer PLAN ROOT OUTPUT}.
 *
 * <p>It has javac resolve names and nothing more. No build, annotation processor or plug-in runs,
 * and no error stops it.
 */
final class Indexer {
  private static final List<String> OPTIONS =
      List.of(
          "-proc:none",
          "-Xlint:none",
          "--enable-preview",
          "--source=" + Runtime.version().feature(),
          "-XDshould-stop.ifError=ATTR",
          "-XDshould-stop.ifNoError=ATTR");

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager platform = compiler.getStandardFileManager(null, null, null);
  private final Map<String, byte[]> documents = new TreeMap<>();
  private final Project project;

  private Indexer(Project project) throws IOException {
    this.project = project;
    platform.setLocation(StandardLocation.CLASS_PATH, List.of());
  }

  public static void main(String[] args) throws IOException {
    var indexer = new Indexer(new Project(Path.of(args[0]), Path.of(args[1])));
    indexer.findTypes(List.copyOf(indexer.project.sources.values()));
    for (Batch batch : Batch.divide(indexer.project)) {
      indexer.indexOrSplit(batch);
    }
    try (OutputStream out = Files.newOutputStream(Path.of(args[2]))) {
      Scip.writeIndex(out, indexer.documents.values());
    }
  }

  private JavacTaskImpl task(JavaFileManager files, Collection<Source> sources) {
    return (JavacTaskImpl)
        compiler.getTask(Writer.nullWriter(), files, diagnostic -> {}, OPTIONS, null, sources);
  }

  private Source sourceOf(CompilationUnitTree unit) {
    return project.sources.get(unit.getSourceFile().toUri());
  }

  /** Parses a few hundred files at a time, and keeps only the names of their types. */
  private void findTypes(List<Source> sources) {
    if (sources.size() > 500) {
      findTypesInHalves(sources);
      return;
    }
    try {
      for (CompilationUnitTree unit : task(platform, sources).parse()) {
        for (Tree tree : unit.getTypeDecls()) {
          if (tree instanceof ClassTree type) {
            String packageName = Objects.toString(unit.getPackageName(), "");
            project.declare(sourceOf(unit), packageName, type.getSimpleName().toString());
          }
        }
      }
    } catch (IllegalStateException | StackOverflowError crash) {
      if (sources.size() > 1) {
        findTypesInHalves(sources);
      }
    }
  }

  private void findTypesInHalves(List<Source> sources) {
    findTypes(sources.subList(0, sources.size() / 2));
    findTypes(sources.subList(sources.size() / 2, sources.size()));
  }

  /** javac can crash on broken code. That costs only the file, which gets no document. */
  private void indexOrSplit(Batch batch) {
    try {
      index(batch);
    } catch (RuntimeException | AssertionError | StackOverflowError crash) {
      batch.files.keySet().removeIf(source -> documents.containsKey(source.path));
      if (batch.files.size() > 1) {
        batch.halves().forEach(this::indexOrSplit);
      } else {
        batch.files.keySet().forEach(source -> System.err.println(source.path + ": " + crash));
      }
    }
  }

  private void index(Batch batch) {
    JavacTaskImpl task =
        task(new SourcePath(platform, project, batch.choices), batch.files.keySet());
    Trees trees = Trees.instance(task);
    Iterable<? extends CompilationUnitTree> units = task.parse();
    task.enter();
    var symbols = new Symbols(project, trees);
    for (CompilationUnitTree unit : units) {
      // Named one by one, the classes that the source path brings in are never analysed.
      List<Element> classes = new ArrayList<>();
      for (Tree type : unit.getTypeDecls()) {
        Element element = trees.getElement(new TreePath(new TreePath(unit), type));
        if (element != null && type instanceof ClassTree) {
          classes.add(element);
        }
      }
      task.analyze(classes);
      Source source = sourceOf(unit);
      var document = new Document(source, batch.files.get(source), symbols);
      new Walker(task, unit, document).scan(unit, null);
      documents.put(source.path, document.toBytes());
    }
  }
}
