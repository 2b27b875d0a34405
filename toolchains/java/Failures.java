import java.util.Set;
import java.util.TreeSet;

/** What a fetch could not get. */
final class Failures {
  /** One for each fault, which the next run tries again. */
  final Set<String> lines = new TreeSet<>();

  /** Whether the registry has answered that it lacks one of Google's libraries. That is no fault. */
  boolean lacksGoogles;

  void add(Object name, Throwable failure) {
    lines.add(name + ": " + cause(failure).getMessage());
  }

  static Throwable cause(Throwable failure) {
    return failure.getCause() == null ? failure : cause(failure.getCause());
  }
}
