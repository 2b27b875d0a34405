import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.JavacTaskImpl;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Writes a SCIP index of Java sources: {@code Indexer PLAN ROOT OUTPUT LOMBOK [CACHE LIST...]}, where
 * each LIST is a {@link ClassPath}.
 *
 * <p>It has javac resolve names and nothing more. No build or plug-in runs, nor any annotation
 * processor but the pinned Lombok, and no error stops it. With CG_RESIDENT=1 it runs again for each
 * line of its input.
 */
final class Indexer {
  private static final List<String> OPTIONS =
      List.of(
          "-Xlint:none",
          "-Xprefer:source",
          "-Xmaxerrs",
          "1000000",
          "-parameters", // or javac would not read their names in jars
          "--enable-preview",
          "--source=" + Runtime.version().feature(),
          "-XDshould-stop.ifError=ATTR",
          "-XDshould-stop.ifNoError=ATTR");

  /** The errors after which javac still gives a processor all its rounds. */
  private static final Pattern RECOVERABLE = Pattern.compile("compiler\\.err\\.(cant\\.resolve|doesnt\\.exist|import\\.static).*");

  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

  private final Map<String, byte[]> documents = new TreeMap<>();
  private final Signatures signatures = new Signatures();
  private final StandardJavaFileManager platform;
  private final Project project;
  private final Lombok lombok;
  private final boolean usesLombok;

  /** How many errors there were that may keep Lombok from finishing. */
  private int graveErrors;

  /** Whether one file has changed what becomes of others, which need not use it. */
  private boolean indivisible;

  private Indexer(Project project, StandardJavaFileManager platform, Lombok lombok, List<Path> jars)
      throws IOException {
    this.project = project;
    this.platform = platform;
    this.lombok = lombok;
    List<Path> lombokJars = lombok.jarsFor(project);
    this.usesLombok = !lombokJars.isEmpty();
    platform.setLocationFromPaths(
        StandardLocation.CLASS_PATH, Stream.concat(lombokJars.stream(), jars.stream()).toList());
  }

  /** Indexes the files of another language, and leaves a {@link Stub} of each for javac. */
  interface Partner {
    /** Returns the class path that both compilers are to use. */
    default List<Path> classPath(List<Path> jars) {
      return jars;
    }

    /** Reports whether one file has changed what becomes of others, which need not use it. */
    default boolean index(Project project, List<Path> jars, Map<String, byte[]> documents, Signatures signatures) {
      return false;
    }
  }

  public static void main(String[] args) throws IOException {
    run(args, new Partner() {});
  }

  static void run(String[] args, Partner partner) throws IOException {
    StandardJavaFileManager platform = COMPILER.getStandardFileManager(null, null, null);
    // Without this path, javac starts the plug-ins that it finds on the class path.
    platform.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    var lombok = new Lombok(Path.of(args[3]));
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    do {
      List<Path> jars = new ArrayList<>();
      for (int i = 5; i < args.length; i++) {
        ClassPath.read(Path.of(args[i]), Path.of(args[4])).stream().filter(ClassPath::opens).forEach(jars::add);
      }
      List<Path> classPath = partner.classPath(jars);
      var indexer = new Indexer(new Project(Path.of(args[0]), Path.of(args[1])), platform, lombok, classPath);
      indexer.indexWanted(partner, classPath);
      if (indexer.indivisible && !indexer.project.only.isEmpty()) {
        indexer = new Indexer(new Project(Path.of(args[0]), Path.of(args[1])), platform, lombok, classPath);
        indexer.project.only.clear();
        indexer.indivisible = true;
        indexer.indexWanted(partner, classPath);
      }
      indexer.write(Path.of(args[2]));
    } while ("1".equals(System.getenv("CG_RESIDENT")) && isAskedAgain(requests));
  }

  private static boolean isAskedAgain(BufferedReader requests) throws IOException {
    System.out.println("done");
    System.gc(); // gives memory back while it waits
    return requests.readLine() != null;
  }

  private void indexWanted(Partner partner, List<Path> jars) {
    findTypes();
    indivisible |= partner.index(project, jars, documents, signatures);
    Batch.divide(project, source -> !source.isKotlin() && project.wants(source)).forEach(this::indexWithLombokIfPossible);
  }

  private void write(Path output) throws IOException {
    try (OutputStream out = Files.newOutputStream(output)) {
      Scip.writeIndex(out, documents.values(), signatures, indivisible);
    }
  }

  private void noteError(Diagnostic<?> diagnostic) {
    if (diagnostic.getKind() == Diagnostic.Kind.ERROR && !RECOVERABLE.matcher(diagnostic.getCode()).matches()) {
      graveErrors++;
    }
  }

  private JavacTaskImpl task(JavaFileManager files, Collection<Source> sources, boolean withLombok) {
    List<String> options = new ArrayList<>(OPTIONS);
    if (!withLombok) {
      options.add("-proc:none");
    }
    var task =
        (JavacTaskImpl) COMPILER.getTask(Writer.nullWriter(), files, this::noteError, options, null, sources);
    if (withLombok) {
      lombok.addTo(task);
    }
    return task;
  }

  private Source sourceOf(CompilationUnitTree unit) {
    return project.sources.get(unit.getSourceFile().toUri());
  }

  private void findTypes() {
    for (Source source : project.sources.values()) {
      if (!Header.declare(source, project)) {
        parseTypes(source);
      }
    }
  }

  private void parseTypes(Source source) {
    try {
      for (CompilationUnitTree unit : task(platform, List.of(source), false).parse()) {
        for (Tree tree : unit.getTypeDecls()) {
          if (tree instanceof ClassTree type) {
            project.declare(source, Objects.toString(unit.getPackageName(), ""), type.getSimpleName().toString());
          }
        }
      }
    } catch (IllegalStateException | StackOverflowError crash) {
      // It declares nothing.
    }
  }

  /** Lombok can crash on broken code, or under a JDK that is newer than it. That costs only its members. */
  private void indexWithLombokIfPossible(Batch batch) {
    if (usesLombok) {
      try {
        index(batch, true);
        return;
      } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError crash) {
        System.err.println("with Lombok: " + crash);
        indivisible = true;
        batch.files.keySet().removeIf(source -> documents.containsKey(source.path));
      }
    }
    indexOrSplit(batch);
  }

  /** javac can crash on broken code. That costs only the file, which gets no document. */
  private void indexOrSplit(Batch batch) {
    try {
      index(batch, false);
    } catch (RuntimeException | AssertionError | StackOverflowError crash) {
      indivisible = true;
      batch.files.keySet().removeIf(source -> documents.containsKey(source.path));
      if (batch.files.size() > 1) {
        batch.halves().forEach(this::indexOrSplit);
      } else {
        batch.files.keySet().forEach(source -> System.err.println(source.path + ": " + crash));
      }
    }
  }

  /**
   * Reports whether a syntax error has made javac end a type elsewhere than its braces do. cg's
   * grammar may accept such a file, and then takes the error for a private matter of one body.
   */
  private boolean isMisread(CompilationUnitTree unit, Trees trees) {
    String text = sourceOf(unit).text;
    for (Tree type : unit.getTypeDecls()) {
      int start = (int) trees.getSourcePositions().getStartPosition(unit, type);
      int end = (int) trees.getSourcePositions().getEndPosition(unit, type);
      if (0 <= start && start < end && !Header.isBalanced(text.substring(start, end))) {
        return Header.isBalanced(text);
      }
    }
    return false;
  }

  private void index(Batch batch, boolean withLombok) {
    Set<Source> roots = new LinkedHashSet<>(batch.files.keySet());
    if (withLombok) { // it does not see the files that the source path brings in
      project.sources.values().stream()
          .filter(source -> Lombok.isUsedBy(source) && batch.agreesWith(project, source))
          .forEach(roots::add);
    }
    JavacTaskImpl task = task(new SourcePath(platform, project, batch.choices), roots, withLombok);
    Trees trees = Trees.instance(task);
    graveErrors = 0;
    Iterable<? extends CompilationUnitTree> units = task.parse();
    var generated = new Generated(trees);
    for (CompilationUnitTree unit : units) {
      indivisible |= graveErrors > 0 && isMisread(unit, trees);
      if (withLombok && Lombok.isUsedBy(sourceOf(unit))) {
        generated.remember(unit);
      }
    }
    task.enter();
    indivisible |= withLombok && graveErrors > 0;
    var symbols = new Symbols(project, trees, generated, signatures);
    for (CompilationUnitTree unit : units) {
      Source source = sourceOf(unit);
      if (!batch.files.containsKey(source)) {
        continue;
      }
      // Named one by one, the classes that the source path brings in are never analysed.
      List<Element> classes = new ArrayList<>();
      for (Tree type : unit.getTypeDecls()) {
        Element element = trees.getElement(new TreePath(new TreePath(unit), type));
        if (element != null && type instanceof ClassTree) {
          classes.add(element);
        }
      }
      task.analyze(classes);
      var document = new Document(source, batch.files.get(source), symbols);
      new Walker(task, unit, document).scan(unit, null);
      documents.put(source.path, document.toBytes());
    }
  }
}
