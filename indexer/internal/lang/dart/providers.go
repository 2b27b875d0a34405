package dart

import (
	"slices"

	"example.com/codegraph/internal/language/lexical"
)

// unknownPackage holds a name that several absent packages could have brought in.
const unknownPackage = "unknown"

// wellKnown lists what libraries declare, and which others pass that on.
var wellKnown = []struct {
	pkg, through, names string
	complete            bool // it has no other type in common use
}{
	{"dart.async", "", "AsyncError Completer EventSink FutureOr MultiStreamController StreamConsumer StreamController StreamIterator " +
		"StreamSink StreamSubscription StreamTransformer StreamTransformerBase StreamView TimeoutException Timer Zone ZoneDelegate " +
		"ZoneSpecification runZoned runZonedGuarded scheduleMicrotask unawaited", true},
	{"dart.convert", "", "Codec Converter Encoding HtmlEscape JsonCodec JsonDecoder JsonEncoder JsonUnsupportedObjectError LineSplitter " +
		"Utf8Codec Utf8Decoder Utf8Encoder base64 base64Decode base64Encode json jsonDecode jsonEncode utf8", true},
	{"dart.collection", "", "DoubleLinkedQueue HashMap HashSet IterableBase LinkedHashMap LinkedHashSet LinkedList ListBase ListMixin " +
		"ListQueue MapBase MapMixin Queue SplayTreeMap SplayTreeSet UnmodifiableListView UnmodifiableMapView UnmodifiableSetView", true},
	{"dart.math", "", "Point Random Rectangle max min pow sqrt", true},
	{"dart.developer", "", "Timeline log", true},
	{"dart.typed_data", "", "ByteBuffer ByteData BytesBuilder Endian Float32List Float64List Int32List Uint16List Uint32List Uint8List", true},
	{"dart.io", "", "Directory File FileSystemEntity FileSystemException HttpClient HttpRequest HttpServer HttpStatus IOSink Platform " +
		"Process ProcessResult Socket SocketException WebSocket exit stderr stdin stdout", false},
	{"flutter", "", "AppBar BuildContext Center ChangeNotifier Color Colors Column Container CustomPainter EdgeInsets ElevatedButton " +
		"Expanded FloatingActionButton GlobalKey Icon IconButton Icons InheritedModel InheritedNotifier InheritedWidget Key " +
		"LeafRenderObjectWidget ListTile ListView MaterialApp MaterialPageRoute MediaQuery MultiChildRenderObjectWidget Navigator Padding " +
		"PreferredSizeWidget RenderBox RenderObjectWidget Route Row Scaffold ScaffoldMessenger SingleChildRenderObjectWidget " +
		"SingleTickerProviderStateMixin SizedBox SnackBar Stack State StatefulWidget StatelessWidget Text TextField TextStyle Theme " +
		"ThemeData TickerProviderStateMixin ValueKey ValueNotifier VoidCallback Widget WidgetsBindingObserver runApp showDialog", false},
	{"meta", "flutter freezed_annotation", "immutable internal mustCallSuper protected visibleForTesting", true},
	{"bloc", "flutter_bloc hydrated_bloc replay_bloc", "Bloc BlocBase BlocObserver Change Cubit Emitter EventTransformer Transition", true},
	{"flutter_bloc", "", "BlocBuilder BlocConsumer BlocListener BlocProvider BlocSelector MultiBlocListener MultiBlocProvider " +
		"MultiRepositoryProvider RepositoryProvider", true},
	{"hydrated_bloc", "", "HydratedBloc HydratedCubit HydratedMixin HydratedStorage", false},
	{"bloc_test", "", "MockBloc MockCubit blocTest whenListen", true},
	{"equatable", "", "Equatable EquatableConfig EquatableMixin", true},
	{"freezed_annotation", "", "Default Freezed freezed unfreezed", false},
	{"json_annotation", "freezed_annotation", "JsonConverter JsonEnum JsonKey JsonSerializable JsonValue", false},
	{"flutter_riverpod", "hooks_riverpod", "ConsumerState ConsumerStatefulWidget ConsumerWidget ProviderScope WidgetRef", false},
	{"riverpod_annotation", "", "Riverpod riverpod", false},
	{"flutter_hooks", "", "HookWidget", false},
	{"mocktail", "mockingjay", "Fake Mock registerFallbackValue verify verifyNever when", true},
	{"mockito", "", "Fake GenerateMocks Mock verify verifyNever when", false},
	{"flutter_test", "", "WidgetTester expect expectLater group setUp setUpAll tearDown tearDownAll test testWidgets", false},
	{"test", "", "expect expectLater group setUp setUpAll tearDown tearDownAll test", false},
}

// provider says which of the absent packages that a file imports whole declares
// a name. A name in lower case that it does not know may be an inherited member.
func provider(name string, annotation bool, imported []string) string {
	imported = slices.Clone(imported)
	for _, known := range wellKnown {
		if lexical.Among(name, known.names) && slices.ContainsFunc(imported, func(pkg string) bool { return pkg == known.pkg || lexical.Among(pkg, known.through) }) {
			return known.pkg
		}
	}
	if len(imported) == 0 || !annotation && (name[0] < 'A' || name[0] > 'Z') {
		return ""
	}
	for _, known := range wellKnown {
		if known.complete && len(imported) > 1 {
			imported = slices.DeleteFunc(imported, func(pkg string) bool { return pkg == known.pkg })
		}
	}
	if len(imported) > 1 {
		return unknownPackage
	}
	return imported[0]
}
