import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Has Maven download what the files *jars.pins name into the folder jars, and checks each against its
 * SHA-256: {@code Install MVN}.
 */
final class Install {
  private static final String COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";

  private static final String POM =
      """
      <project><modelVersion>4.0.0</modelVersion>
      <groupId>cg</groupId><artifactId>jars</artifactId><version>0</version>
      <build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId><configuration>
      <outputDirectory>jars</outputDirectory><stripVersion>true</stripVersion>
      <artifactItems>%s</artifactItems>
      </configuration></plugin></plugins></build></project>
      """;

  private static final String ITEM =
      "<artifactItem><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></artifactItem>";

  private record Pin(String group, String name, String version, String sha256) {}

  private Install() {}

  public static void main(String[] args) throws Exception {
    List<String> lines = new ArrayList<>();
    try (var lists = Files.newDirectoryStream(Path.of("."), "*jars.pins")) {
      for (Path list : lists) {
        lines.addAll(Files.readAllLines(list));
      }
    }
    List<Pin> pins =
        lines.stream()
            .map(line -> line.split("[: ]"))
            .map(words -> new Pin(words[0], words[1], words[2], words[3]))
            .toList();
    download(args[0], pins);
    for (Pin pin : pins) {
      byte[] jar = Files.readAllBytes(Path.of("jars", pin.name + ".jar"));
      String sum = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(jar));
      if (!sum.equals(pin.sha256)) {
        throw new IOException(pin.name + " has the checksum " + sum + ", not the pinned one");
      }
    }
  }

  private static void download(String mvn, List<Pin> pins)
      throws IOException, GeneralSecurityException, InterruptedException {
    var items = new StringBuilder();
    pins.forEach(pin -> items.append(ITEM.formatted(pin.group, pin.name, pin.version)));
    Files.writeString(Path.of("pom.xml"), POM.formatted(items));
    // Maven's launcher takes its options from the nearest folder of this name.
    Files.createDirectories(Path.of(".mvn"));
    Path settings = Path.of("settings.xml");
    Path trusted = Path.of("trusted.jks");
    try {
      var maven = new ProcessBuilder(mvn, "--batch-mode", "--quiet", COPY).inheritIO();
      if (!Network.settings().equals(Network.NO_SETTINGS)) {
        Files.writeString(settings, Network.settings());
        maven.command().addAll(List.of("--global-settings", settings.toString()));
      }
      maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
      maven.environment().keySet().removeAll(List.of("MAVEN_ARGS", "MAVEN_OPTS", "MAVEN_BASEDIR"));
      boolean hasCertificates = Network.writeTrustStore(trusted);
      if (hasCertificates) {
        maven.environment().put("MAVEN_OPTS", "-Djavax.net.ssl.trustStore=" + trusted);
      }
      int status = maven.start().waitFor();
      if (status != 0) {
        throw new IOException("Maven could not download the pinned jars");
      }
    } finally {
      Files.deleteIfExists(settings);
      Files.deleteIfExists(trusted);
    }
  }
}
