/// Writes the few messages of scip.proto that the index needs.
library;

import 'dart:convert';
import 'dart:typed_data';

/// A protocol buffer message under construction.
extension type _Message._(BytesBuilder _bytes) {
  _Message() : this._(BytesBuilder());

  Uint8List get bytes => _bytes.toBytes();

  void varint(int value) {
    for (; value >= 0x80; value >>= 7) {
      _bytes.addByte(value & 0x7f | 0x80);
    }
    _bytes.addByte(value);
  }

  void number(int field, int value) => this
    ..varint(field << 3)
    ..varint(value);

  void nested(int field, List<int> content) {
    varint(field << 3 | 2);
    varint(content.length);
    _bytes.add(content);
  }

  void text(int field, String value) => nested(field, utf8.encode(value));
}

/// A name in a file. Offsets count UTF-16 units.
typedef Occurrence = ({int offset, int length, String symbol, bool defines});

/// The start of an index: its metadata.
Uint8List encodeMetadata(Uri root) {
  const utf8Text = 1;
  final metadata = _Message()
    ..nested(2, (_Message()..text(1, 'cg-dart')).bytes)
    ..text(3, '$root')
    ..number(4, utf8Text);
  return (_Message()..nested(1, metadata.bytes)).bytes;
}

/// One more document of an index. The [occurrences] are in order.
Uint8List encodeDocument(
  String path,
  String text,
  List<Occurrence> occurrences,
) {
  const utf16Columns = 2, definitionRole = 1;
  final document = _Message()
    ..text(1, path)
    ..text(4, 'dart')
    ..number(6, utf16Columns);
  var line = 0, lineStart = 0, lineEnd = text.indexOf('\n');
  for (final (:offset, :length, :symbol, :defines) in occurrences) {
    for (; lineEnd >= 0 && lineEnd < offset; line++) {
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    if (offset + length > (lineEnd < 0 ? text.length : lineEnd)) continue;
    final range = _Message()
      ..varint(line)
      ..varint(offset - lineStart)
      ..varint(offset - lineStart + length);
    final occurrence = _Message()
      ..nested(1, range.bytes)
      ..text(2, symbol)
      ..number(3, defines ? definitionRole : 0);
    document.nested(2, occurrence.bytes);
    if (defines) document.nested(3, (_Message()..text(1, symbol)).bytes);
  }
  return (_Message()..nested(2, document.bytes)).bytes;
}
