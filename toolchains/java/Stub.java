import java.util.Map;

/** Kotlin's declarations as Java sees them, and the symbol of each by the offset at which it starts. */
record Stub(String text, Map<Integer, String> symbols) {}
