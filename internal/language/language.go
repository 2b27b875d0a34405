// Package language is the table of languages, for the indexer and the server. It holds data
// and look-ups, and reads no file. Other code asks an entry what a language does, and never
// which language it is.
//
// A list in a string is divided by spaces. It is a constant, and so costs nothing at start-up.
package language

// A Language is one entry of the table.
type Language struct {
	Name       string
	Extensions string
	Family     string // the name of one of the languages that can name each other's symbols; "" if it is not [Language.Known]
	Document   bool   // it is prose
	Minified   bool   // a file may be a bundle whose names mean nothing
	DataFlow   bool   // its parser records how values flow
	Widgets    bool   // Flutter's tags apply to it

	Interpreters string // the programs in the first line of a script that has no extension
	Scripts      string // how the names of the files end that its indexer cannot compile
	Notebook     bool   // its code lies in the cells of a JSON file

	// How it is written.
	Keywords     string
	AnyCase      bool // its keywords are written in either case
	AnyCaseNames bool // so are the names of its functions, methods and types
	Syntax       Syntax
	Headers      Headers
	Markup       Markup // what surrounds its code, if a file is a component
	NameEndings  string // the signs that can end a name
	Lifetimes    bool   // a quote before a word may open nothing, as in &'a
	ColonStrings bool   // :word is a literal
	Indented     bool   // a body is what is indented after a colon
	BareSlash    bool   // a slash opens no comment and no pattern

	// How its code can name a symbol.
	KeywordMethods     bool // a method may be named by a keyword, as in map.delete()
	ImplicitSelf       bool // a bare name can be a member
	ByShape            bool // a value fits wherever it has the right members, whatever its declared type
	ImplicitInterfaces bool // a type does not say what it implements, and no base calls its methods
	Overloads          bool // functions of one name in one scope differ by their parameters
	KeyedMethods       bool // the key of a literal can be a method
	AnnotationKeys     bool // the key in an annotation names an abstract method
	Accessors          bool // x and getX can stand for each other
	Properties         bool // its code writes x for a method getX
	Native             bool // other languages call its functions by name
	Stored             bool // what it declares lives in a database or a schema, where any program can name it
	KebabTags          bool // markup writes its names in kebab-case
	FieldTags          bool // a field may carry a string for reflection, as in `json:"id"`
	Lookups            bool // keys and strings join fields by "__"
	DocTests           bool // the fenced code in a doc comment is compiled
	BracketLinks       bool // [name] in a comment links to a symbol
	InPages            bool // a page that any server renders can call its functions
	// Overloading says when two functions may share a name, and PlainFunctions that only methods may.
	Overloading    Overloading
	PlainFunctions bool
	// MadeNames lists the names that frameworks make from that of a field or an annotated method, which "%" stands for.
	MadeNames string
	// RoutedForms lists the names of types and methods that strings and markup write as "%" alone: Home for HomeController.
	// What stands before a dot must end the name of the method's type.
	RoutedForms string
	// MethodForms lists the names of methods that code writes as "%" alone: getTitle for title, and getFullNameAttribute for full_name.
	MethodForms string
	// OutsideNames lists the annotations whose strings name something outside the code, such as a column or a request's parameter.
	OutsideNames string
	// OpenClasses lists the built-in classes, if code can add methods to a class of a library.
	OpenClasses string

	// Its scopes and modules.
	Visibility        Visibility
	PrivateUnderscore bool   // a name that starts with "_" is private to its file and that file's parts
	ClassPrefix       string // a member whose name starts so is private to its class
	FolderScope       bool   // the files of a folder share one scope
	FolderIsPackage   bool   // and they name their package, which is imported and loaded as a whole
	PlatformFiles     bool   // the name of a file says on which platforms it is built, as x_windows.go does
	FileOfType        bool   // a type is found by the name of its file
	Companions        string // a component is found so, and these endings after its file's name make those of the files that belong to it
	PackageFiles      string // the names, without extension, of a file that stands for its folder
	PathImports       bool   // an import names a file by its path
	BareImports       bool   // an import may leave out a file's extension
	DottedModules     bool   // a.b is a module of the package a
	DeclaredModules   bool   // a file is a module because its parent declares it
	Targets           Targets
	Standard          Standard

	// What runs without being named.
	Loading     Loading
	Hooks       string // the functions that its runtime calls, beside the [commonHooks]
	Implicit    string // the methods that it or its library calls for whoever uses their type, beside those named as __len__ is
	Conventions []Convention
	Tests       *Tests
}

// A Markup is the way in which a component holds code.
type Markup uint8

// The ways. Zero is that of a file which is all code.
const (
	Directives  Markup = iota + 1 // in <script>, {{ … }}, and attributes such as v-if and :title
	Blocks                        // in <script>, { … }, and blocks such as {#each …}
	FrontMatter                   // between two lines of ---, and in { … } with JSX
	Transitions                   // after @, and in the blocks @code and @functions
)

// A Visibility is the rule that says how far an exported name reaches.
type Visibility uint8

// The rules. Zero is that of a language that is not [Language.Known].
const (
	ByModifier   Visibility = iota + 1 // everywhere
	ByLinkage                          // to every program that links to it
	ByCapital                          // everywhere, but not out of a folder "internal" or a package "main"; reflection sees no other name
	ByUnderscore                       // everywhere, unless "_" starts the name of its module or class
	ByManifest                         // as far as package.json offers its module, of which no other name is a member
	ByCrate                            // everywhere, but not out of a program's crate, or past pub(…)
)

// An Overloading is what must differ between functions of one name.
type Overloading uint8

// The rules. Under zero, a scope has one function of a name.
const (
	ByErasure         Overloading = iota + 1 // the types of parameters, without type arguments; a field may have the name too
	ByTypes                                  // the types of parameters
	ByTypesInOneScope                        // those, or "const"; a class hides all of that name in its bases
	ByLabels                                 // the labels or types of parameters, or the result
)

// Standard says which modules come with a language.
type Standard struct {
	Roots     string // the first parts of their names
	Separator string // what ends that part
	Hostless  bool   // they are those whose first part is no host
	Unlisted  bool   // nothing tells them from a library's
	Builtins  string // the package in which an indexer finds the built-in objects
}

// Targets say which files are compiled together, in a language in which a file's path means nothing else.
type Targets struct {
	Manifest   string // the extension of a file that makes its folder a target
	Parents    string // the folders in which each folder is a target
	FileClass  string // what follows a file's name in that of the class that holds its top level
	Namespaces bool   // a file names its namespace, which by custom follows its folder
}

// Loading says what importing a file does.
type Loading struct {
	Runs bool // it runs the file's top level
	// Init names the functions that it calls. The top level of such a language has no statements, and an import for its effect is named "_".
	Init string
	// Serves names the functions that the language calls for whoever uses the loaded module.
	Serves string
	// FolderFile is loaded before every file in or below its folder, and TestFolderFile before every test there.
	FolderFile, TestFolderFile string
	Embed                      string // the comment that puts files into the variable below it
}

// A Convention says what a framework or a tool loads without any code naming it.
type Convention struct {
	Needs     string // packages, one of which a package.json above the file must name; "" for none
	Files     string // globs for the end of a path without its extension
	Functions string // globs for the names of top-level functions
}
