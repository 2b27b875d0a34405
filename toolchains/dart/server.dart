/// A client of the SDK's analysis server, which speaks JSON lines.
library;

import 'dart:async';
import 'dart:convert';
import 'dart:io';

/// An object of the protocol.
typedef Json = Map<String, Object?>;

/// The objects in a list of the protocol, which may be left out.
Iterable<Json> objects(Object? list) =>
    (list as List<Object?>? ?? const []).cast<Json>();

/// A running analysis server.
final class Server {
  Server._(this._process)
    : _lines = StreamIterator(
        _process.stdout.transform(utf8.decoder).transform(const LineSplitter()),
      );

  /// Starts the server of the SDK that runs this program.
  static Future<Server> start({
    required String sdk,
    required String cache,
  }) async {
    final process = await Process.start(Platform.resolvedExecutable, [
      '--suppress-analytics',
      'language-server',
      '--protocol=analyzer',
      '--dart-sdk=$sdk',
      '--cache=$cache',
    ]);
    process.stderr.listen(stderr.add);
    return Server._(process)..send('server.setSubscriptions', {
      'subscriptions': ['STATUS'],
    });
  }

  final Process _process;
  final StreamIterator<String> _lines;
  var _sent = 0;

  /// Sends a request, and does not wait for its answer.
  void send(String method, Json params) {
    final request = {'id': '${++_sent}', 'method': method, 'params': params};
    _process.stdin.add(utf8.encode('${jsonEncode(request)}\n'));
  }

  /// Passes on each notification until [done] holds, or the server has nothing
  /// left to do. It may say so before its last notifications, so a pause must follow.
  Future<void> listen(
    void Function(String event, Json params) notified, {
    required bool Function() done,
  }) async {
    const patience = Duration(seconds: 30);
    var idle = false;
    while (!done()) {
      final next = _pending ??= _lines.moveNext();
      try {
        if (!await (idle ? next.timeout(patience) : next)) {
          throw const ProcessException('dart', [], 'the analysis server ended');
        }
      } on TimeoutException {
        stderr.writeln('the analysis server left some files out');
        return;
      }
      _pending = null;
      if (!_lines.current.startsWith('{')) continue;
      switch (jsonDecode(_lines.current)) {
        case {'error': final Json error}:
          throw ProcessException('dart', const [], '${error['message']}');
        case {'params': {'analysis': {'isAnalyzing': final bool busy}}}:
          idle = _idle = !busy;
        case {'event': 'server.error', 'params': final Json error}:
          stderr.writeln('analysis server: ${error['message']}');
        case {'event': final String event, 'params': final Json params}:
          notified(event, params);
        case {'id': final String id} when id == '$_sent':
          idle = _idle;
      }
    }
  }

  Future<bool>? _pending;
  var _idle = false;

  /// Ends the server.
  Future<void> stop() async {
    _process.kill();
    await _lines.cancel();
    await _process.exitCode;
  }
}
