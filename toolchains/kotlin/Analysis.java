import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jetbrains.kotlin.KtSourceFileLinesMappingKt;
import org.jetbrains.kotlin.cli.common.arguments.K2JVMCompilerArguments;
import org.jetbrains.kotlin.cli.common.messages.GroupingMessageCollector;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.CompatKt;
import org.jetbrains.kotlin.cli.jvm.compiler.EnvironmentConfigFiles;
import org.jetbrains.kotlin.cli.jvm.compiler.KotlinCoreEnvironment;
import org.jetbrains.kotlin.cli.pipeline.ArgumentsPipelineArtifact;
import org.jetbrains.kotlin.cli.pipeline.jvm.JvmConfigurationPipelinePhase;
import org.jetbrains.kotlin.cli.pipeline.jvm.JvmFrontendPipelinePhase;
import org.jetbrains.kotlin.com.intellij.openapi.Disposable;
import org.jetbrains.kotlin.com.intellij.openapi.util.Disposer;
import org.jetbrains.kotlin.config.CompilerConfiguration;
import org.jetbrains.kotlin.config.Services;
import org.jetbrains.kotlin.fir.FirSession;
import org.jetbrains.kotlin.fir.declarations.FirFile;
import org.jetbrains.kotlin.fir.declarations.FirResolvePhase;
import org.jetbrains.kotlin.fir.lightTree.LightTree2Fir;
import org.jetbrains.kotlin.fir.resolve.ScopeSession;
import org.jetbrains.kotlin.fir.resolve.providers.FirProviderKt;
import org.jetbrains.kotlin.fir.resolve.providers.impl.FirProviderImpl;
import org.jetbrains.kotlin.fir.resolve.transformers.FirGlobalResolveProcessor;
import org.jetbrains.kotlin.fir.resolve.transformers.FirResolveProcessor;
import org.jetbrains.kotlin.fir.resolve.transformers.FirTotalResolveProcessorKt;
import org.jetbrains.kotlin.fir.resolve.transformers.FirTransformerBasedResolveProcessor;
import org.jetbrains.kotlin.name.Name;
import org.jetbrains.kotlin.platform.jvm.JvmPlatforms;
import org.jetbrains.kotlin.util.PerformanceManagerImpl;

/**
 * One run of K2's resolver, with none of its checks. It resolves the declarations of all its files,
 * and bodies on request. Each phase takes one file at a time, so that a crash costs only that file.
 */
final class Analysis implements AutoCloseable {
  private static final String MODULE = "main";

  final FirSession session;
  final ScopeSession scopes = new ScopeSession();

  /** Whether a crash has cost a file's declarations, and not only its bodies. */
  final boolean hasLostFiles;

  private final Disposable lifetime = Disposer.newDisposable();
  private final Map<KotlinFile, FirFile> trees = new LinkedHashMap<>();

  Analysis(List<Source> sources, Map<Source, KotlinFile> parsed, List<Path> jars) {
    session = open(configure(sources, jars, lifetime));
    var provider = (FirProviderImpl) FirProviderKt.getFirProvider(session);
    var builder = new LightTree2Fir(session, provider.getKotlinScopeProvider(), null);
    List<KotlinFile> files = sources.stream().filter(parsed::containsKey).map(parsed::get).toList();
    // The first class of a name counts, and an actual one has more members than its expected one.
    for (KotlinFile file : files.stream().sorted((a, b) -> Boolean.compare(a.expects, b.expects)).toList()) {
      survives(file.source, () -> {
        FirFile tree = builder.buildFirFile(file.tree, file.handle, KtSourceFileLinesMappingKt.toSourceLinesMapping(file.source.text));
        provider.recordFile(tree);
        trees.put(file, tree);
      });
    }
    for (FirResolvePhase phase : FirResolvePhase.values()) {
      if (!phase.getNoProcessor() && phase != FirResolvePhase.BODY_RESOLVE) {
        run(phase, List.copyOf(trees.keySet()));
      }
    }
    hasLostFiles = trees.size() < files.size();
  }

  /** Sets up what the parser needs too, for as long as the process runs. */
  static void start() {
    CompatKt.setupIdeaStandaloneExecution();
    Disposable forever = Disposer.newDisposable();
    KotlinCoreEnvironment.Companion.getOrCreateApplicationEnvironmentForProduction(forever, configure(List.of(), List.of(), forever));
  }

  private static CompilerConfiguration configure(List<Source> sources, List<Path> jars, Disposable lifetime) {
    var arguments = new K2JVMCompilerArguments();
    arguments.setModuleName(MODULE);
    arguments.setClasspath(jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    arguments.setFreeArgs(
        sources.stream()
            .filter(source -> !source.isKotlin() && !source.path.endsWith("module-info.java"))
            .map(source -> Path.of(source.toUri()).toString())
            .toList());
    arguments.setAllowNoSourceFiles(true);
    arguments.setNoStdlib(true);
    arguments.setNoReflect(true);
    arguments.setDisableDefaultScriptingPlugin(true);
    arguments.setSkipMetadataVersionCheck(true);
    arguments.setSkipPrereleaseCheck(true);
    arguments.setUseFastJarFileSystem(false);
    var messages = new GroupingMessageCollector(MessageCollector.Companion.getNONE(), false, false);
    var clock = new PerformanceManagerImpl(JvmPlatforms.INSTANCE.getDefaultJvmPlatform(), MODULE);
    var input = new ArgumentsPipelineArtifact<>(arguments, Services.EMPTY, lifetime, messages, clock);
    return JvmConfigurationPipelinePhase.INSTANCE.executePhase(input).getConfiguration();
  }

  private FirSession open(CompilerConfiguration configuration) {
    var frontend = JvmFrontendPipelinePhase.INSTANCE;
    var environment = frontend.createProjectEnvironment(configuration, lifetime, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var libraries = frontend.createLibraryListForJvm(MODULE, configuration, List.of());
    var sessions =
        frontend.prepareJvmSessions(
            List.of(), Name.special("<" + MODULE + ">"), configuration, environment, environment.getSearchScopeForProjectLibraries(),
            libraries, file -> false, file -> false, (file, module) -> true, null);
    return sessions.get(0).getSession();
  }

  /** Returns a file's resolved tree, or null if the compiler crashed on it. */
  FirFile treeOf(KotlinFile file) {
    return trees.get(file);
  }

  /** Reports whether the compiler came through. */
  boolean resolveBodies(KotlinFile file) {
    FirFile tree = trees.get(file);
    return tree != null && survives(file.source, () -> process(processor(FirResolvePhase.BODY_RESOLVE), List.of(tree)));
  }

  private void run(FirResolvePhase phase, List<KotlinFile> files) {
    if (phase == FirResolvePhase.SEALED_CLASS_INHERITORS) { // it must see them together
      process(processor(phase), files.stream().map(trees::get).toList());
      return;
    }
    FirResolveProcessor processor = processor(phase);
    for (KotlinFile file : files) {
      FirResolveProcessor current = processor;
      if (!survives(file.source, () -> process(current, List.of(trees.get(file))))) {
        trees.remove(file);
        processor = processor(phase); // the old one is still inside that file
      }
    }
  }

  private FirResolveProcessor processor(FirResolvePhase phase) {
    return FirTotalResolveProcessorKt.createCompilerProcessorByPhase(phase, session, scopes);
  }

  private static void process(FirResolveProcessor processor, List<FirFile> files) {
    processor.beforePhase();
    try {
      if (processor instanceof FirGlobalResolveProcessor global) {
        global.process(files);
      } else {
        files.forEach(((FirTransformerBasedResolveProcessor) processor)::processFile);
      }
    } finally {
      processor.afterPhase();
    }
  }

  /** Runs the compiler's work on a file, and reports whether it ended without a crash. */
  static boolean survives(Source source, Runnable work) {
    try {
      work.run();
      return true;
    } catch (Exception | AssertionError | StackOverflowError | kotlin.NotImplementedError crash) {
      System.err.println(source.path + ": " + crash);
      return false;
    }
  }

  @Override
  public void close() {
    Disposer.dispose(lifetime);
  }
}
