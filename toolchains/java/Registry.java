import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.settings.io.xpp3.SettingsXpp3Reader;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.WorkspaceReader;
import org.eclipse.aether.repository.WorkspaceRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.util.graph.transformer.ConflictResolver;
import org.eclipse.aether.util.graph.transformer.JavaScopeDeriver;
import org.eclipse.aether.util.graph.transformer.JavaScopeSelector;
import org.eclipse.aether.util.graph.transformer.SimpleOptionalitySelector;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import org.eclipse.aether.util.repository.SimpleResolutionErrorPolicy;
import org.slf4j.LoggerFactory;

/** Maven's resolver, set to ask only Maven Central and what the user's settings name. */
final class Registry {
  /** All that a POM learns of the machine, so that it activates the same profiles everywhere and reads no variable. */
  static final Map<String, String> PLATFORM =
      Map.of("java.version", "21", "os.name", "linux", "os.arch", "amd64", "os.version", "6");

  private static final Pattern LEAVES_FOLDER = Pattern.compile("^\\.|[/\\\\:]");

  final RepositorySystem system;
  final DefaultRepositorySystemSession session;
  final DefaultRepositorySystemSession gradleSession;
  final List<RemoteRepository> remotes;
  private final Failures failures;

  Registry(Path cache, Failures failures) throws Exception {
    this.failures = failures;
    Path trusted = Path.of(System.getProperty("java.io.tmpdir"), "trusted.jks");
    boolean hasCertificates = Network.writeTrustStore(trusted);
    if (hasCertificates) {
      System.setProperty("javax.net.ssl.trustStore", trusted.toString());
    }
    // The JVM takes the home folder from the user's account, which would pass over --fetch-secret.
    System.setProperty("user.home", System.getenv("HOME"));
    startLoggerQuietly();
    var overrides =
        ContextOverrides.create()
            .withUserSettings(true)
            .withEffectiveSettingsMixin(new SettingsXpp3Reader().read(new StringReader(Network.settings())))
            .withLocalRepositoryOverride(cache.resolve("repository"))
            .checksumPolicy(ContextOverrides.ChecksumPolicy.FAIL);
    Context context = Runtimes.INSTANCE.getRuntime().create(overrides.build());
    system = context.repositorySystem();
    remotes = context.remoteRepositories();
    session = new DefaultRepositorySystemSession(context.repositorySystemSession());
    session.setIgnoreArtifactDescriptorRepositories(true);
    session.setSystemProperties(PLATFORM).setUserProperties(Map.of());
    session.setResolutionErrorPolicy(new SimpleResolutionErrorPolicy(false, false));
    session.setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(true, true));
    session.setConfigProperty("aether.dependencyCollector.impl", "bf"); // it downloads POMs in parallel
    session.setConfigProperty("aether.connector.http.preemptiveAuth", true); // not every server asks for the login
    session.setWorkspaceReader(new Guard());
    gradleSession = new DefaultRepositorySystemSession(session);
    gradleSession.setConfigProperty("aether.dependencyCollector.bf.skipper", false); // it assumes that the nearest wins
    gradleSession.setDependencyGraphTransformer(
        new ConflictResolver(new Latest(), new JavaScopeSelector(), new SimpleOptionalitySelector(), new JavaScopeDeriver()));
  }

  /** The resolver's logger complains once that it has nowhere to write. */
  private static void startLoggerQuietly() {
    PrintStream errors = System.err;
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    LoggerFactory.getILoggerFactory();
    System.setErr(errors);
  }

  File file(Artifact wanted) throws ArtifactResolutionException {
    requireInside(wanted);
    return system.resolveArtifact(session, new ArtifactRequest(wanted, remotes, null)).getArtifact().getFile();
  }

  /** Downloads side by side. A result that is not resolved holds its failure. */
  List<ArtifactResult> files(List<Artifact> wanted) {
    try {
      return system.resolveArtifacts(session, wanted.stream().map(a -> new ArtifactRequest(a, remotes, null)).toList());
    } catch (ArtifactResolutionException partly) {
      return partly.getResults();
    }
  }

  void noteFailure(Artifact wanted, Exception failure) {
    if (GradleCache.isGoogles(wanted.getGroupId()) && Failures.cause(failure) instanceof ArtifactNotFoundException) {
      failures.lacksGoogles = true;
    } else {
      failures.add(nameOf(wanted), failure);
    }
  }

  static String nameOf(Artifact a) {
    return a.getGroupId() + ":" + a.getArtifactId() + ":" + a.getVersion();
  }

  /** Reports whether coordinates, which become a path, stay inside the cache. */
  static boolean staysInside(Artifact a) {
    return !a.getGroupId().isEmpty()
        && Stream.of(a.getGroupId(), a.getArtifactId(), a.getVersion(), a.getClassifier(), a.getExtension())
            .noneMatch(part -> LEAVES_FOLDER.matcher(part).find());
  }

  private static void requireInside(Artifact artifact) {
    if (!staysInside(artifact)) {
      throw new IllegalArgumentException(artifact + " is not the name of an artifact");
    }
  }

  /** Of several versions of a library, Gradle takes the latest, and Maven the nearest. */
  private static final class Latest extends ConflictResolver.VersionSelector {
    @Override
    public void selectVersion(ConflictResolver.ConflictContext conflict) {
      Comparator<ConflictResolver.ConflictItem> byVersion = Comparator.comparing(item -> item.getNode().getVersion());
      conflict.setWinner(Collections.max(conflict.getItems(), byVersion.thenComparing(item -> -item.getDepth())));
    }
  }

  /** The resolver asks its workspace first for each artifact, also for those that only a downloaded POM names. */
  private static final class Guard implements WorkspaceReader {
    private final WorkspaceRepository repository = new WorkspaceRepository();

    @Override
    public WorkspaceRepository getRepository() {
      return repository;
    }

    @Override
    public File findArtifact(Artifact artifact) {
      requireInside(artifact);
      return GradleCache.find(artifact);
    }

    @Override
    public List<String> findVersions(Artifact artifact) {
      return List.of();
    }
  }
}
