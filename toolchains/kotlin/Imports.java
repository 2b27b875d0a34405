import java.util.regex.Pattern;
import org.jetbrains.kotlin.fir.resolve.providers.FirSymbolProviderKt;
import org.jetbrains.kotlin.name.FqName;

/** Tells from a unit's imports whether the compiler has all that the real build has. Only then is an unknown name an error. */
final class Imports {
  /** The group is the package: the names before a class, or else before the last one. */
  private static final Pattern PACKAGE =
      Pattern.compile("(?m)^[ \\t]*import\\s+(?:static\\s+)?([\\w.`]+?)\\.(?:[A-Z*]|[\\w`]++(?!\\.))");

  /** The libraries whose plug-in or processor declares names that need no import. */
  private static final Pattern GENERATING = Pattern.compile("(dagger|lombok|kotlinx\\.(parcelize|serialization))(\\..*)?");

  private Imports() {}

  static boolean areAllRead(Project project, Analysis analysis) {
    var provider = FirSymbolProviderKt.getSymbolProvider(analysis.session);
    return project.sources.values().stream()
        .flatMap(source -> PACKAGE.matcher(source.text).results())
        .map(match -> match.group(1).replace("`", ""))
        .distinct()
        .allMatch(name -> !GENERATING.matcher(name).matches() && (!project.typesIn(name).isEmpty() || provider.hasPackage(new FqName(name))));
  }
}
