import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.Parent;
import org.apache.maven.model.Repository;
import org.apache.maven.model.building.DefaultModelBuilderFactory;
import org.apache.maven.model.building.DefaultModelBuildingRequest;
import org.apache.maven.model.building.ModelBuilder;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.model.building.ModelCache;
import org.apache.maven.model.building.ModelSource;
import org.apache.maven.model.building.StringModelSource;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.model.resolution.ModelResolver;
import org.codehaus.plexus.util.IOUtil;
import org.codehaus.plexus.util.ReaderFactory;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/**
 * Completes the repository's POMs from their parents and BOMs. Maven gets each as a text with no
 * place, so a relativePath leads to no file.
 */
@SuppressWarnings("deprecation") // ModelResolver's own signatures have ModelSource
final class Poms implements ModelResolver, ModelCache {
  private record Module(Path file, String version) {}

  private final ModelBuilder builder = new DefaultModelBuilderFactory().newInstance();
  private final Map<String, Module> modules = new HashMap<>();
  private final Map<List<String>, Object> cached = new HashMap<>();
  private final Registry registry;

  Poms(List<Path> files, Registry registry) {
    this.registry = registry;
    for (Path file : files) {
      Model model = asWritten(file.toFile());
      Parent parent = Objects.requireNonNullElse(model.getParent(), new Parent());
      String group = Objects.toString(model.getGroupId(), parent.getGroupId());
      String version = Objects.toString(model.getVersion(), Objects.toString(parent.getVersion(), ""));
      modules.putIfAbsent(group + ":" + model.getArtifactId(), new Module(file, version));
    }
  }

  /** Returns an empty model for a file that does not parse. */
  static Model asWritten(File file) {
    try (InputStream in = Files.newInputStream(file.toPath())) {
      return new MavenXpp3Reader().read(in, false);
    } catch (IOException | XmlPullParserException broken) {
      return new Model();
    }
  }

  boolean isModule(Dependency dependency) {
    return modules.containsKey(dependency.getGroupId() + ":" + dependency.getArtifactId());
  }

  /** Returns as much of the effective model as can be had. */
  Model complete(Path file) throws IOException {
    var platform = new Properties();
    platform.putAll(Registry.PLATFORM);
    var request = new DefaultModelBuildingRequest();
    request.setModelSource(source(file.toFile())).setModelResolver(this).setModelCache(this);
    request.setSystemProperties(platform).setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL);
    try {
      return builder.build(request).getEffectiveModel();
    } catch (ModelBuildingException flawed) {
      return flawed.getModel() == null ? asWritten(file.toFile()) : flawed.getModel();
    }
  }

  private static ModelSource source(File file) throws IOException {
    try (var reader = ReaderFactory.newXmlReader(file)) {
      // The text is passed on in UTF-8, whatever its declaration says.
      return new StringModelSource(IOUtil.toString(reader).replaceFirst("^<\\?xml[^>]*>", ""), file.getPath());
    }
  }

  /** An empty POM stands in for one that is missing, so that the dependencies with versions of their own are read. */
  @Override
  public ModelSource resolveModel(String group, String name, String version) {
    Module module = modules.get(group + ":" + name);
    boolean own = module != null && (module.version.equals(version) || (module.version + version).contains("${"));
    var pom = new DefaultArtifact(group, name, "pom", version);
    try {
      return source(own ? module.file.toFile() : registry.file(pom));
    } catch (ArtifactResolutionException | IOException | IllegalArgumentException missing) {
      registry.noteFailure(pom, missing);
      return new StringModelSource(
          "<project><modelVersion>4.0.0</modelVersion><groupId>missing</groupId><artifactId>missing</artifactId>"
              + "<version>0</version><packaging>pom</packaging></project>");
    }
  }

  @Override
  public ModelSource resolveModel(Parent parent) {
    return resolveModel(parent.getGroupId(), parent.getArtifactId(), parent.getVersion());
  }

  @Override
  public ModelSource resolveModel(Dependency bom) {
    return resolveModel(bom.getGroupId(), bom.getArtifactId(), bom.getVersion());
  }

  /** A POM does not choose where requests go. */
  @Override
  public void addRepository(Repository ignored) {}

  @Override
  public void addRepository(Repository ignored, boolean replace) {}

  @Override
  public ModelResolver newCopy() {
    return this;
  }

  @Override
  public void put(String group, String name, String version, String tag, Object data) {
    cached.put(Arrays.asList(group, name, version, tag), data);
  }

  @Override
  public Object get(String group, String name, String version, String tag) {
    return cached.get(Arrays.asList(group, name, version, tag));
  }
}
