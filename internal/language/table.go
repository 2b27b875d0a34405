package language

var table = []*Language{
	{
		Name: "go", Extensions: ".go", Family: "go", Visibility: ByCapital, Tests: &goTests, DataFlow: true,
		Implicit: "As Error Format GoString Is MarshalJSON MarshalText MarshalYAML Scan String UnmarshalJSON UnmarshalText UnmarshalYAML Unwrap Value",
		Keywords: "break case chan const continue default defer else fallthrough for func go goto if import interface " +
			"map package range return select struct switch type var",
		Syntax: Syntax{
			Pairs:      []Delimiters{slashes, block, double, single, raw("`", "`")},
			Directives: []string{"//go:", "//export ", "// +build ", "#cgo ", "#include ", "// Output:", "// Unordered output:"},
		},
		BracketLinks: true, ImplicitInterfaces: true, FieldTags: true, FolderScope: true, FolderIsPackage: true, PlatformFiles: true,
		Headers:  goHeaders,
		Standard: Standard{Separator: "/", Hostless: true},
		Loading:  Loading{Runs: true, Init: "init", Embed: "//go:embed "},
	},
	native.as(Language{Name: "c", Extensions: ".c .h", PlainFunctions: true}),
	native.as(Language{
		Name: "cpp", Extensions: ".cc .cpp .cxx .hh .hpp .hxx .inl .ipp .tcc",
		Keywords: "and bool catch class concept constexpr decltype delete explicit export false friend mutable namespace new noexcept not " +
			"nullptr operator or private protected public requires template this throw true try typeid typename using virtual xor",
	}),
	native.as(Language{Name: "objc", Extensions: ".m .mm", PlainFunctions: true, Keywords: "nil self super"}),
	python.as(Language{Name: "python", Extensions: ".py .pyi", Interpreters: "python pypy uv"}),
	python.as(Language{Name: "notebook", Extensions: ".ipynb", Notebook: true}),
	script.as(Language{Name: "typescript", Extensions: ".ts .tsx .mts .cts", Interpreters: "bun deno ts-node tsx"}),
	script.as(Language{Name: "javascript", Extensions: ".js .jsx .mjs .cjs", Minified: true, Interpreters: "node nodejs"}),
	script.as(Language{Name: "vue", Extensions: ".vue", Markup: Directives}),
	script.as(Language{Name: "svelte", Extensions: ".svelte", Markup: Blocks}),
	script.as(Language{Name: "astro", Extensions: ".astro", Markup: FrontMatter}),
	dotnet.as(Language{Name: "csharp", Extensions: ".cs"}),
	dotnet.as(Language{Name: "razor", Extensions: ".cshtml .razor", Markup: Transitions, Companions: ".cs .css .js"}),
	{
		Name: "java", Extensions: ".java", Family: "java", Visibility: ByModifier, Tests: &jvmTests, Overloading: ByErasure,
		Keywords: "abstract assert boolean break byte case catch char class const continue default do double else enum extends " +
			"false final finally float for goto if implements import instanceof int interface long native new null package private " +
			"protected public return short static strictfp super switch synchronized this throw throws transient true try void volatile while",
		Syntax:       Syntax{Pairs: []Delimiters{slashes, block, tripleDouble, double, single}},
		ImplicitSelf: true, Overloads: true, AnnotationKeys: true, Accessors: true, FileOfType: true, Hooks: jvmHooks, Standard: jvmModules,
		Headers:     javaHeaders,
		MethodForms: beanForms, Implicit: jvmImplicit, OutsideNames: jvmOutsideNames,
	},
	{
		Name: "kotlin", Extensions: ".kt .kts", Scripts: ".kts",
		Family: "java", Visibility: ByModifier, Tests: &jvmTests, Overloading: ByErasure,
		Keywords: "as break class continue do else false for fun if in interface is null object package return super this throw " +
			"true try typealias typeof val var when while",
		Syntax:       Syntax{Pairs: []Delimiters{slashes, block, raw(`"""`, `"""`).with("${"), double.with("${"), single}, Nests: true},
		ImplicitSelf: true, Overloads: true, AnnotationKeys: true, Accessors: true, Properties: true, BracketLinks: true, Hooks: jvmHooks, Standard: jvmModules,
		Headers:     kotlinHeaders,
		Targets:     Targets{Parents: "src", FileClass: "Kt", Namespaces: true},
		MethodForms: beanForms, Implicit: jvmImplicit, OutsideNames: jvmOutsideNames,
	},
	{
		Name: "dart", Extensions: ".dart", Family: "dart", Visibility: ByModifier, Tests: &dartTests, Widgets: true, PrivateUnderscore: true,
		Implicit: "call noSuchMethod toJson toString",
		Keywords: "assert break case catch class const continue default do else enum extends false final finally for if in is " +
			"new null rethrow return super switch this throw true try var void while with",
		Syntax: Syntax{
			Pairs: []Delimiters{slashes, block, tripleDouble.with("${"), tripleSingle.with("${"), double.with("${"), single.with("${")},
			Nests: true, Directives: []string{"@dart"},
		},
		ImplicitSelf: true, BracketLinks: true, PathImports: true, Standard: Standard{Roots: "dart", Separator: "."},
	},
	{
		Name: "php", Extensions: ".php", Interpreters: "php", Family: "php", Visibility: ByModifier, Tests: &phpTests,
		Implicit:    "__call __callStatic __clone __destruct __get __invoke __isset __serialize __set __toString __unserialize __unset",
		MethodForms: beanForms + " scope% get%Attribute set%Attribute", KebabTags: true, Properties: true, AnyCaseNames: true,
		Keywords: "abstract and array as break callable case catch class clone const continue declare default do echo else elseif empty eval " +
			"exit extends final finally fn for foreach function global goto if implements include instanceof insteadof interface isset " +
			"list match namespace new or print private protected public readonly require return static switch throw trait try unset use " +
			"var while xor yield",
		Syntax: Syntax{
			Pairs:   []Delimiters{slashes, block, {Open: "#", Unless: "#[", Close: "\n", Comment: true, OneLine: true}, double.with("{$"), single},
			Heredoc: "<<<", Directives: []string{"@test", "@dataProvider", "@depends", "@Route", `@ORM\`, `@Assert\`},
		},
		ByShape: true, Accessors: true, FolderScope: true, FileOfType: true, Loading: Loading{Runs: true},
	},
	{
		Name: "ruby", Extensions: ".rb .rake", Interpreters: "ruby", Family: "ruby", Visibility: ByModifier, Tests: &rubyTests,
		Implicit: "call each eql? hash inspect to_h to_json to_s to_str",
		Keywords: "alias and begin break case class def do else elsif end ensure false for if in module next nil not or " +
			"redo rescue retry return self super then true undef unless until when while yield",
		Syntax: Syntax{
			Pairs:    []Delimiters{hash, {Open: "=begin", Close: "\n=end", Comment: true}, double.with("#{"), single},
			Patterns: true, Heredoc: "<<", Directives: []string{"frozen_string_literal:", "coding:"},
		},
		MadeNames: "build_% create_% reload_%", NameEndings: "?!=", ColonStrings: true, ImplicitSelf: true, ByShape: true, KeyedMethods: true, OpenClasses: rubyClasses, PathImports: true,
		Loading: Loading{Runs: true}, Hooks: "method_missing respond_to_missing? initialize_copy inherited included extended",
	},
	{
		Name: "rust", Extensions: ".rs", Family: "rust", Visibility: ByCrate, Tests: &rustTests, DataFlow: true,
		Keywords: "Self abstract as async await become box break const continue crate do dyn else enum extern false final fn " +
			"for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super " +
			"trait true try type typeof unsafe unsized use virtual where while yield",
		Syntax: Syntax{
			Pairs: []Delimiters{slashes, block, raw(`r#"`, `"#`), {Open: `'"`, Close: "'", OneLine: true}, {Open: `"`, Close: `"`, Escapes: true}},
			Nests: true,
		},
		DeclaredModules: true, Lifetimes: true, Native: true, DocTests: true, BracketLinks: true, PackageFiles: "lib", Standard: Standard{Roots: "alloc core proc_macro std", Separator: "::"},
		Headers: rustHeaders,
	},
	{
		Name: "swift", Extensions: ".swift", Family: "c", Visibility: ByModifier, Tests: &swiftTests, Overloading: ByLabels,
		Implicit: "appendInterpolation buildArray buildBlock buildEither buildExpression buildFinalResult buildLimitedAvailability " +
			"buildOptional buildPartialBlock callAsFunction dynamicallyCall makeIterator",
		Keywords: "as break case catch class continue default defer do else enum extension false for func guard if import in " +
			"init is let nil protocol repeat return self static struct super switch throw true try var where while",
		Syntax:       Syntax{Pairs: []Delimiters{slashes, block, tripleDouble.with(`\(`), double.with(`\(`)}, Nests: true, Disables: true},
		ImplicitSelf: true, Overloads: true, Native: true, FolderScope: true, Hooks: "deinit",
		Standard: Standard{Separator: ".", Roots: "Android Bionic CRT Darwin Dispatch Distributed Foundation FoundationEssentials FoundationNetworking " +
			"FoundationXML Glibc Musl Observation PackageDescription PackagePlugin RegexBuilder Swift Synchronization Testing WASILibc WinSDK XCTest ucrt"},
		Targets: Targets{Parents: "Sources Tests"},
	},
	{
		Name: "sql", Extensions: ".sql", Family: "sql", Visibility: ByModifier, Tests: &otherTests, Stored: true, AnyCase: true,
		Keywords: "all alter and as between by case check column constraint create default delete distinct drop else end exists foreign from " +
			"group having in index insert into is join like limit not null on or order primary references select set table then union " +
			"unique update user values when where with",
		Syntax: Syntax{Pairs: []Delimiters{{Open: "--", Close: "\n", Comment: true, OneLine: true}, block, single}},
	},
	{
		Name: "proto", Extensions: ".proto", Family: "proto", Visibility: ByModifier, Tests: &otherTests, Stored: true,
		Keywords: "edition enum extend extensions import map message oneof option optional package repeated required reserved returns rpc service stream syntax",
		Syntax:   Syntax{Pairs: []Delimiters{slashes, block, double, single}},
	},
	unknown.as(Language{Name: "markdown", Extensions: ".md .markdown .mdx", Document: true}),
	unknown.as(Language{Name: "pdf", Extensions: ".pdf", Document: true}),
}

// What several entries share.
var (
	script = Language{
		Family: "javascript", Visibility: ByManifest, Tests: &scriptTests, DataFlow: true, ClassPrefix: "#",
		Keywords: "break case catch class const continue debugger default delete do else enum export extends false finally " +
			"for function if import in instanceof new null return super switch this throw true try typeof var void while with",
		Syntax: Syntax{
			Pairs: []Delimiters{slashes, block, double, single, {Open: "`", Close: "`", Escapes: true, Code: "${"}}, Patterns: true,
			Directives: []string{"/// <reference", "@jsx", "@jest-environment", "@vitest-environment", "webpack", "@vite-ignore"},
		},
		InPages: true, KeywordMethods: true, Implicit: "then toJSON toString valueOf",
		ByShape: true, KeyedMethods: true, KebabTags: true, PackageFiles: "index lib", PathImports: true, BareImports: true,
		Standard: Standard{Roots: nodeModules, Separator: ":", Builtins: "typescript"},
		Loading:  Loading{Runs: true}, Conventions: scriptConventions,
		Headers: scriptHeaders,
	}
	dotnet = Language{
		Family: "csharp", Visibility: ByModifier, Tests: &dotnetTests, Overloading: ByTypes,
		RoutedForms: "%Controller %ViewComponent Controller.%Async Model.OnGet% Model.OnGet%Async Model.OnPost% Model.OnPost%Async " +
			"Model.OnPut% Model.OnPut%Async Model.OnDelete% Model.OnDelete%Async",
		MadeNames: "%Command", Implicit: "Deconstruct Dispose DisposeAsync Equals GetAsyncEnumerator GetAwaiter GetEnumerator GetHashCode MoveNext MoveNextAsync ToString",
		Keywords: "abstract as base bool break case catch class const continue default do else enum event false finally for " +
			"foreach if in int interface internal is lock namespace new null object operator out override params private " +
			"protected public ref return static string struct switch this throw true try typeof using virtual void while",
		Syntax:       Syntax{Pairs: []Delimiters{slashes, block, raw(`"""`, `"""`), raw(`@"`, `"`), double, single}, Disables: true, FormatPrefixes: "$"},
		ImplicitSelf: true, Overloads: true, FolderScope: true, Standard: Standard{Roots: "Microsoft System", Separator: "."},
		Targets: Targets{Manifest: ".csproj", Namespaces: true},
	}
	native = Language{
		Family: "c", Visibility: ByLinkage, Tests: &nativeTests, Overloading: ByTypesInOneScope,
		Keywords: "auto break case char const continue default do double else enum extern float for goto if inline int long " +
			"register return short signed sizeof static struct switch typedef union unsigned void volatile while",
		Syntax:       Syntax{Pairs: []Delimiters{slashes, block, raw(`R"(`, `)"`), double, single}, Disables: true},
		ImplicitSelf: true, Overloads: true, Native: true, PathImports: true, Standard: Standard{Unlisted: true},
	}
	python = Language{
		Family: "python", Visibility: ByUnderscore, Tests: &pythonTests, DataFlow: true, ClassPrefix: "__",
		Keywords: "False None True and as assert async await break class continue def del elif else except finally for " +
			"from global if import in is lambda nonlocal not or pass raise return try while with yield",
		Syntax: Syntax{
			Pairs: []Delimiters{hash, tripleDouble, tripleSingle, double, single}, FormatPrefixes: "f fr rf",
			Directives: []string{"coding:", "coding="},
		},
		Indented: true, BareSlash: true, ByShape: true, Lookups: true, PackageFiles: "__init__", DottedModules: true, Standard: Standard{Roots: pythonModules, Separator: "."},
		MadeNames: "%_id %_set get_%_display",
		Loading:   Loading{Runs: true, Serves: "__getattr__ __dir__", FolderFile: "__init__.py", TestFolderFile: "conftest.py"}, Conventions: pythonConventions,
		Headers: pythonHeaders,
	}

	// unknown serves a language that has no entry. It rules nothing out.
	unknown = Language{
		Tests: &otherTests, Syntax: Syntax{Pairs: []Delimiters{slashes, block, double}},
		ImplicitSelf: true, KeyedMethods: true, Standard: Standard{Unlisted: true},
	}
)

const (
	jvmHooks    = "finalize readObject readObjectNoData readResolve writeObject writeReplace"
	jvmImplicit = "close compareTo equals hashCode iterator toString"
	beanForms   = "get% set% is%"

	jvmOutsideNames = "Column JoinColumn JoinTable CollectionTable Table TableName TableField UniqueConstraint SequenceGenerator " +
		"Param PathVariable RequestParam RequestHeader RequestPart CookieValue PathParam QueryParam HeaderParam FormParam " +
		"RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping Value " +
		"JsonProperty JsonAlias SerializedName SerialName Api ApiOperation ApiParam ApiModelProperty Operation Tag DisplayName SuppressWarnings"
)

// as makes an entry of what several share, and of the few fields in which they differ.
func (l Language) as(own Language) *Language {
	l.Name, l.Extensions, l.Document, l.Minified = own.Name, own.Extensions, own.Document, own.Minified
	l.Markup, l.Notebook, l.Interpreters = own.Markup, own.Notebook, own.Interpreters
	l.PlainFunctions, l.Companions = own.PlainFunctions, own.Companions
	l.DataFlow = l.DataFlow && !own.Notebook
	l.Keywords += " " + own.Keywords
	return &l
}
