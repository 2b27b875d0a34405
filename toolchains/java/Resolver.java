import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.maven.model.Model;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.ArtifactType;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.artifact.DefaultArtifactType;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.collection.CollectResult;
import org.eclipse.aether.collection.DependencyCollectionException;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.ArtifactDescriptorException;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.util.artifact.SubArtifact;
import org.eclipse.aether.util.graph.visitor.PreorderNodeListGenerator;
import org.eclipse.aether.version.Version;

/** Finds the jars that each module compiles against, its tests included. It loads no plug-in or extension. */
final class Resolver implements Fetch.Downloader {
  /** By library, and the latest first: a compiler takes the first class of a name. */
  private final Map<String, Map<Version, Path>> jars = new LinkedHashMap<>();

  private final Set<String> asked = new HashSet<>();
  private final Map<String, Optional<Path>> poms = new HashMap<>();
  private final Map<String, Optional<Artifact>> parts = new HashMap<>();
  private Registry registry;
  private Failures failures;
  private Path cache;

  @Override
  public Collection<Path> download(List<Path> files, Path folder, Failures failed) throws Exception {
    cache = folder;
    failures = failed;
    registry = new Registry(cache, failures);
    var modules = new Poms(files, registry);
    for (Path file : files) {
      if (!file.getFileName().toString().startsWith("base-")) {
        Model module = modules.complete(file);
        try {
          addJars(librariesOf(module, modules));
        } catch (IllegalArgumentException refused) {
          failures.add(module.getArtifactId(), refused);
        }
      }
    }
    return jars.values().stream().flatMap(versions -> versions.values().stream()).toList();
  }

  /** Returns all that a module needs. For Gradle, a multiplatform library gives way to its part for the module's platform. */
  private List<Artifact> librariesOf(Model module, Poms modules) {
    String platform = module.getProperties().getProperty("cg.platform");
    Set<Dependency> direct =
        new LinkedHashSet<>(convert(module.getDependencies().stream().filter(d -> !modules.isModule(d)).toList()));
    while (true) {
      List<Artifact> libraries = new ArrayList<>();
      int known = direct.size();
      for (Dependency found : collect(module, direct, platform != null)) {
        Optional<Artifact> part = platform == null ? Optional.empty() : partOf(found.getArtifact(), platform);
        part.ifPresentOrElse(it -> direct.add(found.setArtifact(it)), () -> libraries.add(found.getArtifact()));
      }
      if (direct.size() == known) {
        return libraries;
      }
    }
  }

  private List<Dependency> collect(Model module, Set<Dependency> direct, boolean asGradle) {
    var request = new CollectRequest().setRepositories(registry.remotes).setDependencies(List.copyOf(direct));
    if (module.getDependencyManagement() != null) {
      request.setManagedDependencies(convert(module.getDependencyManagement().getDependencies()));
    }
    CollectResult result;
    try {
      result = registry.system.collectDependencies(asGradle ? registry.gradleSession : registry.session, request);
    } catch (DependencyCollectionException partly) {
      result = partly.getResult();
    }
    for (Exception e : result.getExceptions()) {
      if (e instanceof ArtifactDescriptorException of) {
        registry.noteFailure(of.getResult().getRequest().getArtifact(), e);
      } else {
        failures.add(e.getMessage(), e);
      }
    }
    var all = new PreorderNodeListGenerator();
    if (result.getRoot() != null) {
      result.getRoot().accept(all);
    }
    return all.getDependencies(true).stream()
        .filter(d -> List.of("jar", "aar").contains(d.getArtifact().getExtension()) && isDownloadable(d))
        .toList();
  }

  private Optional<Artifact> partOf(Artifact library, String platform) {
    return parts.computeIfAbsent(
        platform + " " + library,
        key -> {
          try {
            Optional<Path> pom = pomOf(library);
            if (pom.isEmpty() || library.getArtifactId().endsWith("-jvm") || !Variants.mayExist(pom.get())) {
              return Optional.empty();
            }
            Path metadata = registry.file(new SubArtifact(library, "", "module")).toPath();
            return Variants.part(metadata, "android".equals(platform));
          } catch (IOException | ArtifactResolutionException unread) {
            registry.noteFailure(library, unread);
            return Optional.empty();
          }
        });
  }

  /** A library may do without one. */
  private Optional<Path> pomOf(Artifact library) {
    return poms.computeIfAbsent(
        Registry.nameOf(library),
        key -> {
          try {
            return Optional.of(registry.file(new SubArtifact(library, "", "pom")).toPath());
          } catch (ArtifactResolutionException missing) {
            return Optional.empty();
          }
        });
  }

  /** Gradle names a BOM or an Android library just as it names a jar. */
  private String packagingOf(Artifact library) {
    return pomOf(library).map(pom -> Poms.asWritten(pom.toFile()).getPackaging()).orElse("");
  }

  private void addJars(List<Artifact> libraries) throws IOException {
    List<Artifact> wanted =
        libraries.stream()
            .filter(a -> asked.add(a.toString()))
            .map(a -> a.getClassifier().isEmpty() && "aar".equals(packagingOf(a)) ? new SubArtifact(a, "", "aar") : a)
            .toList();
    for (ArtifactResult result : registry.files(wanted)) {
      Artifact library = result.getRequest().getArtifact();
      if (result.isResolved()) {
        addJar(library, result.getArtifact().getFile().toPath());
      } else if (!"pom".equals(packagingOf(library))) {
        registry.noteFailure(library, new ArtifactResolutionException(List.of(result)));
      }
    }
  }

  private void addJar(Artifact library, Path found) throws IOException {
    Path jar = found.startsWith(cache) ? found : copy(library, found);
    if (ClassPath.opens(jar)) {
      String name = library.getGroupId() + ":" + library.getArtifactId() + ":" + library.getClassifier();
      jars.computeIfAbsent(name, key -> new TreeMap<>(Comparator.reverseOrder()))
          .put(GradleCache.parse(library.getVersion()), jar);
    } else {
      failures.lines.add(Registry.nameOf(library) + ": its jar is damaged");
      Files.deleteIfExists(jar);
    }
  }

  /** Gradle deletes what it has not used for a month. The folder above its file is named by the content. */
  private Path copy(Artifact library, Path file) throws IOException {
    Path folder = Files.createDirectories(cache.resolve("copies").resolve(file.getParent().getFileName()));
    Path copy = folder.resolve(library.getArtifactId() + "." + library.getExtension());
    if (!Files.exists(copy)) {
      Path draft = Files.createTempFile(folder, "", ".tmp");
      Files.move(Files.copy(file, draft, StandardCopyOption.REPLACE_EXISTING), copy, StandardCopyOption.ATOMIC_MOVE);
    }
    return copy;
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
}
