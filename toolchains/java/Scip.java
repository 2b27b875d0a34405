import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;

/** A protobuf message of SCIP's schema, whose field numbers these are. */
final class Scip {
  private static final int UTF8_TEXT = 1;
  private static final int UTF16_COLUMNS = 2;
  private static final int ERROR = 1;

  /** Tells cg that no part of this index can serve a later one. */
  private static final String WHOLE = "cg-whole";

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  static void writeIndex(OutputStream out, Collection<byte[]> documents, Signatures signatures, boolean indivisible)
      throws IOException {
    Scip tool = new Scip().text(1, "cg-javac");
    Scip metadata = new Scip().field(2, tool.toBytes()).number(4, UTF8_TEXT);
    out.write(new Scip().field(1, metadata.toBytes()).toBytes());
    for (byte[] document : documents) {
      out.write(new Scip().field(2, document).toBytes());
    }
    for (Signatures.Entry entry : signatures.entries) {
      Scip signature = new Scip().text(5, entry.text());
      Scip external = new Scip().text(1, entry.symbol()).field(7, signature.toBytes());
      out.write(new Scip().field(3, external.toBytes()).toBytes());
    }
    if (indivisible) {
      var note = new Scip();
      note.addImplementations(WHOLE, List.of(WHOLE)); // a document's symbols have the field of an index's external ones
      out.write(note.toBytes());
    }
  }

  static Scip document(String path, String language) {
    return new Scip().text(1, path).text(4, language).number(6, UTF16_COLUMNS);
  }

  void addOccurrence(String symbol, int line, int start, int end, boolean definition) {
    byte[] range = new Scip().varint(line).varint(start).varint(end).toBytes();
    field(2, new Scip().field(1, range).text(2, symbol).number(3, definition ? 1 : 0).toBytes());
  }

  /** Adds a diagnostic, on an occurrence of no symbol at the file's start. */
  void addError() {
    field(2, new Scip().field(1, new byte[3]).field(6, new Scip().number(1, ERROR).toBytes()).toBytes());
  }

  void addImplementations(String symbol, List<String> implemented) {
    Scip information = new Scip().text(1, symbol);
    for (String other : implemented) {
      information.field(4, new Scip().text(1, other).number(3, 1).toBytes());
    }
    field(3, information.toBytes());
  }

  byte[] toBytes() {
    return bytes.toByteArray();
  }

  private Scip text(int field, String value) {
    return field(field, value.getBytes(StandardCharsets.UTF_8));
  }

  private Scip field(int field, byte[] value) {
    varint(field << 3 | 2).varint(value.length).bytes.writeBytes(value);
    return this;
  }

  private Scip number(int field, int value) {
    return varint(field << 3).varint(value);
  }

  private Scip varint(int value) {
    int rest = value;
    while (rest >= 0x80) {
      bytes.write(rest | 0x80);
      rest >>>= 7;
    }
    bytes.write(rest);
    return this;
  }
}
