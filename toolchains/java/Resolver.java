import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.maven.model.Model;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.ArtifactType;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.artifact.DefaultArtifactType;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyFilter;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.ArtifactDescriptorException;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.resolution.DependencyResult;

/** Finds the jars that each module compiles against, its tests included. It loads no plug-in or extension. */
final class Resolver implements Fetch.Downloader {
  private static final DependencyFilter JARS =
      (node, parents) ->
          node.getDependency() != null
              && "jar".equals(node.getArtifact().getExtension())
              && isDownloadable(node.getDependency());

  private final Set<Path> jars = new LinkedHashSet<>();
  private Registry registry;
  private Set<String> failures;

  @Override
  public Collection<Path> download(List<Path> files, Path cache, Set<String> failed) throws Exception {
    registry = new Registry(cache);
    failures = failed;
    var poms = new Poms(files, registry, failures);
    for (Path file : files) {
      if (!file.getFileName().toString().startsWith("base-")) {
        addJars(poms.complete(file), poms);
      }
    }
    return jars;
  }

  private void addJars(Model module, Poms poms) throws IOException {
    var request = new CollectRequest().setRepositories(registry.remotes);
    request.setDependencies(convert(module.getDependencies().stream().filter(d -> !poms.isModule(d)).toList()));
    if (module.getDependencyManagement() != null) {
      request.setManagedDependencies(convert(module.getDependencyManagement().getDependencies()));
    }
    DependencyResult result;
    try {
      result = registry.system.resolveDependencies(registry.session, new DependencyRequest(request, JARS));
    } catch (DependencyResolutionException partly) {
      result = partly.getResult();
    } catch (IllegalArgumentException refused) {
      failures.add(describe(module.getArtifactId(), refused));
      return;
    }
    for (Exception e : result.getCollectExceptions()) {
      Object name = e instanceof ArtifactDescriptorException of ? nameOf(of.getResult().getRequest().getArtifact()) : e.getMessage();
      failures.add(describe(name, e));
    }
    for (ArtifactResult each : result.getArtifactResults()) {
      addJar(each);
    }
  }

  private void addJar(ArtifactResult result) throws IOException {
    Artifact wanted = result.getRequest().getArtifact();
    if (!result.isResolved()) {
      if (!hasNoJar(wanted)) {
        failures.add(describe(nameOf(wanted), new ArtifactResolutionException(List.of(result))));
      }
      return;
    }
    Path jar = result.getArtifact().getFile().toPath();
    if (jars.contains(jar) || ClassPath.opens(jar)) {
      jars.add(jar);
    } else {
      failures.add(nameOf(wanted) + ": its jar is damaged");
      Files.deleteIfExists(jar);
    }
  }

  /** Gradle names a BOM or an Android library just as it names a jar. */
  private boolean hasNoJar(Artifact a) {
    try {
      String packaging = Poms.asWritten(registry.pom(a.getGroupId(), a.getArtifactId(), a.getVersion())).getPackaging();
      return "pom".equals(packaging) || "aar".equals(packaging);
    } catch (ArtifactResolutionException missing) {
      return false;
    }
  }

  private List<Dependency> convert(List<org.apache.maven.model.Dependency> declared) {
    return declared.stream().map(this::convert).filter(Resolver::isDownloadable).toList();
  }

  private Dependency convert(org.apache.maven.model.Dependency d) {
    ArtifactType known = registry.session.getArtifactTypeRegistry().get(d.getType());
    ArtifactType type = Objects.requireNonNullElseGet(known, () -> new DefaultArtifactType(d.getType()));
    var artifact = new DefaultArtifact(d.getGroupId(), d.getArtifactId(), d.getClassifier(), null, d.getVersion(), type);
    List<Exclusion> exclusions =
        d.getExclusions().stream().map(e -> new Exclusion(e.getGroupId(), e.getArtifactId(), "*", "*")).toList();
    return new Dependency(artifact, d.getScope(), d.getOptional() == null ? null : d.isOptional(), exclusions);
  }

  /** A file of the machine is not, nor is a name that only the build can complete. */
  private static boolean isDownloadable(Dependency dependency) {
    Artifact artifact = dependency.getArtifact();
    return !"system".equals(dependency.getScope())
        && !artifact.getVersion().isEmpty()
        && !artifact.toString().contains("${")
        && Registry.staysInside(artifact);
  }

  private static String nameOf(Artifact a) {
    return a.getGroupId() + ":" + a.getArtifactId() + ":" + a.getVersion();
  }

  static String describe(Object name, Throwable failure) {
    return failure.getCause() == null ? name + ": " + failure.getMessage() : describe(name, failure.getCause());
  }
}
