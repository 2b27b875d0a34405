package dart

import (
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

// sdkPrefix starts the name of an SDK library as a package: dart:io is dart.io.
const sdkPrefix = "dart."

// Rules are how Dart's names resolve.
var Rules = resolve.Rules{
	Modules: newModules,
	Steps:   newSteps,
	Builtins: "ArgumentError AssertionError BidirectionalIterator BigInt Comparable Comparator ConcurrentModificationError DateTime " +
		"Deprecated Duration Enum Error Exception Expando Finalizer FormatException Function Future IndexError Invocation Iterable " +
		"Iterator List Map MapEntry Match Never NoSuchMethodError Null Object OutOfMemoryError Pattern RangeError Record RegExp " +
		"RegExpMatch Runes Set Sink StackOverflowError StackTrace StateError Stopwatch Stream String StringBuffer StringSink Symbol " +
		"Type TypeError UnimplementedError UnsupportedError Uri UriData WeakReference bool deprecated double dynamic identical " +
		"identityHashCode int num override pragma print",
	Containers: map[string]syntax.Op{
		"List": syntax.List, "Set": syntax.List, "Iterable": syntax.List, "Queue": syntax.List, "Stream": syntax.List,
		"Map": syntax.Map, "HashMap": syntax.Map, "LinkedHashMap": syntax.Map, "Future": syntax.Await, "FutureOr": syntax.Await,
	},
	Accessors: map[string]syntax.Op{
		"elementAt": syntax.Index, "firstWhere": syntax.Index, "lastWhere": syntax.Index, "singleWhere": syntax.Index,
		"removeAt": syntax.Index, "removeLast": syntax.Index, "removeFirst": syntax.Index, "putIfAbsent": syntax.Index,
		"where": syntax.Same, "toList": syntax.Same, "toSet": syntax.Same, "skip": syntax.Same, "take": syntax.Same, "sublist": syntax.Same,
	},
	ImplicitSelf: true,
	Dependency:   func(pkg, _ string) string { return pkg },
}
