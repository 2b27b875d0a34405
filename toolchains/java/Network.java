import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Puts the user's variables for mirrors, proxies and certificates in the forms that Maven reads. */
final class Network {
  static final String NO_SETTINGS = "<settings><proxies></proxies></settings>";

  private Network() {}

  /** Returns Maven's settings for the mirror and the proxies, or {@link #NO_SETTINGS}. */
  static String settings() {
    String mirror = mirror(variable("CG_MAVEN_MIRROR"));
    String proxies = proxy("http") + proxy("https");
    return "<settings>" + mirror + "<proxies>" + proxies + "</proxies></settings>";
  }

  private static String mirror(String address) {
    if (address.isEmpty()) {
      return "";
    }
    URI url = parse(address, "CG_MAVEN_MIRROR");
    String id = tag("id", "cg-mirror");
    String plain = url.getRawUserInfo() == null ? address : address.replace(url.getRawUserInfo() + "@", "");
    return "<mirrors><mirror>" + id + tag("mirrorOf", "central") + tag("url", plain) + "</mirror></mirrors>"
        + "<servers><server>" + id + login(url) + "</server></servers>";
  }

  private static String proxy(String protocol) {
    String name = protocol.toUpperCase(Locale.ROOT) + "_PROXY";
    String address = variable(name);
    if (address.isEmpty()) {
      return "";
    }
    URI url = parse(address.contains("://") ? address : "http://" + address, name);
    List<String> direct = new ArrayList<>(List.of("localhost", "127.*"));
    for (String host : variable("NO_PROXY").split("[, ]+")) {
      String domain = host.replaceFirst("^\\*?\\.", "");
      direct.addAll(List.of(domain, "*." + domain));
    }
    return "<proxy>" + tag("id", "cg-" + protocol) + tag("protocol", protocol)
        + tag("host", Objects.toString(url.getHost(), ""))
        + tag("port", String.valueOf(url.getPort() < 0 ? 80 : url.getPort()))
        + tag("nonProxyHosts", String.join("|", direct)) + login(url) + "</proxy>";
  }

  private static URI parse(String address, String variable) {
    try {
      return URI.create(address);
    } catch (IllegalArgumentException quotesThePassword) {
      throw new IllegalArgumentException(variable + " is not a URL");
    }
  }

  private static String login(URI url) {
    if (url.getRawUserInfo() == null) {
      return "";
    }
    String[] parts = url.getRawUserInfo().split(":", 2);
    return tag("username", decode(parts[0])) + tag("password", parts.length > 1 ? decode(parts[1]) : "");
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private static String tag(String name, String text) {
    return "<" + name + ">" + text.replace("&", "&amp;").replace("<", "&lt;") + "</" + name + ">";
  }

  private static String variable(String name) {
    String value = System.getenv().getOrDefault(name, "");
    return value.isEmpty() ? System.getenv().getOrDefault(name.toLowerCase(Locale.ROOT), "") : value;
  }

  /** Writes the JDK's certificates with the user's, and reports whether the user has any. */
  static boolean writeTrustStore(Path file) throws IOException, GeneralSecurityException {
    String named = variable("SSL_CERT_FILE");
    Path extra = Path.of(named.isEmpty() ? variable("NODE_EXTRA_CA_CERTS") : named);
    if (!Files.isRegularFile(extra)) {
      return false;
    }
    var defaults = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    defaults.init((KeyStore) null);
    List<Certificate> all =
        new ArrayList<>(List.of(((X509TrustManager) defaults.getTrustManagers()[0]).getAcceptedIssuers()));
    try (InputStream in = Files.newInputStream(extra)) {
      all.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
    }
    var store = KeyStore.getInstance("JKS"); // it can be read with no password
    store.load(null, null);
    for (Certificate certificate : all) {
      store.setCertificateEntry("ca" + store.size(), certificate);
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, new char[0]);
    }
    return true;
  }
}
