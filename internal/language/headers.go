package language

// Headers say how a language declares a symbol, and what of that binds the symbol's users.
type Headers struct {
	Notation Notation
	// Declares lists the words that open a declaration, each with "=" and the kind of symbol.
	Declares string
	// Passes is the first word of the statements that can pass another module's names on to users.
	Passes string
	// Receivers lists the names of a first parameter for which a call gives no argument.
	Receivers string
	// Anything lists the types that take every value.
	Anything string
	// Constructor is the name of a constructor, if it has not that of its class.
	Constructor string

	NamedArguments bool // a call may name any parameter
	ListedInClass  bool // the parameters of a constructor may follow the name of its class
	TrailingBlock  bool // a block after a call is its last argument
	Hints          bool // nothing enforces a type
	Unions         bool // A | B takes either, and T? is T | null
	LooseOverrides bool // a method may leave out the last parameters of one that it implements
	ClosedData     bool // users can list all fields of a struct or all cases of an enum, unless it is marked non_exhaustive
}

// A Notation is where a declaration writes a type.
type Notation uint8

// The notations. Zero is that of a language whose headers are not read.
const (
	TypeAfterColon Notation = iota + 1 // name: Type
	TypeFirst                          // Type name
	TypeLast                           // name Type
)

var (
	goHeaders = Headers{
		Notation: TypeLast, Anything: "any",
		Declares: "func=function type=type var=variable const=constant",
	}
	javaHeaders = Headers{
		Notation: TypeFirst, Anything: "Object", Receivers: "this",
		Declares: "class=class record=class interface=interface enum=enum",
	}
	kotlinHeaders = Headers{
		Notation: TypeAfterColon, Anything: "Any", Constructor: "constructor", NamedArguments: true, ListedInClass: true, TrailingBlock: true, Unions: true,
		Declares: "fun=function class=class object=class interface=interface typealias=type val=variable var=variable",
	}
	rustHeaders = Headers{
		Notation: TypeAfterColon, Passes: "pub", Receivers: "self", ClosedData: true,
		Declares: "fn=function struct=struct union=struct enum=enum trait=interface type=type mod=module const=constant static=variable",
	}
	scriptHeaders = Headers{
		Notation: TypeAfterColon, Anything: "any unknown", Passes: "export", Receivers: "this", Constructor: "constructor", Unions: true, LooseOverrides: true,
		Declares: "function=function class=class interface=interface enum=enum type=type namespace=module const=constant let=variable var=variable",
	}
	pythonHeaders = Headers{
		Notation: TypeAfterColon, Anything: "Any object", Passes: "from", Receivers: "self cls", Constructor: "__init__", NamedArguments: true, Hints: true, Unions: true,
		Declares: "def=function class=class",
	}
)
