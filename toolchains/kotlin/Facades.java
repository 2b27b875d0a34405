import java.util.LinkedHashMap;
import java.util.Map;

/** The classes, such as MainKt, in which Java finds top-level functions and properties. Several files can share one. */
final class Facades {
  private record Key(String module, String packageName, String name) {}

  private final Map<Key, StubText> members = new LinkedHashMap<>();

  void add(KotlinFile file, String name, StubText declared) {
    members.computeIfAbsent(new Key(file.source.module, file.packageName, name), key -> new StubText()).add(declared);
  }

  void addTo(Project project) {
    members.forEach((key, declared) -> {
      Source source = project.add(key.module + "/" + key.packageName + "." + key.name + ".facade", key.module);
      source.stub = new StubText().add("public final class " + key.name + " {").add(declared).add("}").inPackage(key.packageName);
      project.declare(source, key.packageName, key.name);
    });
  }
}
