import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes one SCIP index of Kotlin and Java sources. It takes the arguments of {@link Indexer}.
 *
 * <p>K2 resolves the Kotlin files, reading Java's as they are. Then javac resolves Java's, reading
 * stubs of Kotlin's. No script or compiler plug-in runs.
 */
final class KotlinIndexer implements Indexer.Partner {
  private static final Pattern STANDARD_LIBRARY = Pattern.compile("kotlin-stdlib(-common|-jdk\\d|-jre\\d)?-\\d.*");

  private final Path standardLibrary;

  private KotlinIndexer(Path standardLibrary) {
    this.standardLibrary = standardLibrary;
  }

  public static void main(String[] args) throws IOException {
    Analysis.start();
    Indexer.run(args, new KotlinIndexer(Path.of(args[3]).resolveSibling("kotlin-stdlib.jar")));
    System.exit(0); // K2 leaves threads behind
  }

  /** A build gets its standard library from a plug-in, so one in the list is often a dependency's older one. */
  @Override
  public List<Path> classPath(List<Path> jars) {
    var others = jars.stream().filter(jar -> !STANDARD_LIBRARY.matcher(jar.getFileName().toString()).matches());
    return Stream.concat(Stream.of(standardLibrary), others).toList();
  }

  @Override
  public boolean index(Project project, List<Path> jars, Map<String, byte[]> documents, Signatures signatures) {
    Map<Source, KotlinFile> files = new LinkedHashMap<>();
    boolean lostDeclarations = false;
    for (Source source : project.sources.values()) {
      lostDeclarations |= source.isKotlin() && !Analysis.survives(source, () -> files.put(source, new KotlinFile(source)));
    }
    files.values().forEach(file -> file.declareIn(project));
    boolean needsStubs = project.sources.values().stream().anyMatch(source -> project.wants(source) && !source.isKotlin());
    var facades = new Facades();
    for (Batch batch : Batch.divide(project, source -> files.containsKey(source) && (needsStubs || project.wants(source)))) {
      List<Source> read = project.sources.values().stream().filter(source -> batch.agreesWith(project, source)).toList();
      try (var analysis = new Analysis(read, files, jars)) {
        lostDeclarations |= analysis.hasLostFiles;
        var symbols = new KotlinSymbols(project, files.values(), analysis, signatures);
        boolean lacksNothing = !lostDeclarations && Imports.areAllRead(project, analysis);
        for (Source source : batch.files.keySet()) {
          KotlinFile file = files.get(source);
          if (needsStubs && analysis.treeOf(file) != null) {
            Analysis.survives(source, () -> new Stubs(analysis, symbols).write(file, facades));
          }
          if (project.wants(source) && analysis.resolveBodies(file)) {
            var walker = new KotlinWalker(analysis, symbols, file, batch.files.get(source));
            Analysis.survives(source, () -> documents.put(source.path, walker.walk(lacksNothing)));
          }
        }
      }
    }
    facades.addTo(project);
    return lostDeclarations;
  }
}
