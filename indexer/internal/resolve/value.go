package resolve

// A Value is what is known about an expression's result.
type Value struct {
	Kind   ValueKind
	Open   bool    // it may also be something that is not known
	index  int32   // of a param, a record or an unknown
	Symbol *Symbol // of a named, an instance or a super
	module *module
	file   *File   // of a record or an unknown
	Args   []Value // type arguments, or the parts that the kind lists
}

// A ValueKind says which fields of a [Value] count.
type ValueKind uint8

// The kinds of value.
const (
	Unknown  ValueKind = iota // lost at the expression at index in file, if at any: see [Tracer]
	Opaque                    // has no members in the repository
	Named                     // the symbol itself: a type, a function, a namespace
	Instance                  // of the type symbol, or the object that symbol holds
	Super                     // an instance of symbol, seen as its bases
	Imported                  // a module
	Record                    // has members that are no symbols: the chain of [syntax.Record] at index in file
	Param                     // a type parameter; Args: its bound
	List                      // Args: the element
	Mapping                   // Args: the key and the element
	Function                  // Args: the result, then the parameters
	Promise                   // Args: the result
	Tuple                     // Args: the parts
	Union                     // Args: the alternatives
)

// Compose makes a value of the parts that its kind lists.
func Compose(kind ValueKind, args ...Value) Value { return Value{Kind: kind, Args: args} }

// Arg returns one of Args, or an unknown value if there is none.
func (v Value) Arg(i int) Value {
	if i < 0 || i >= len(v.Args) {
		return Value{}
	}
	return v.Args[i]
}

// IsComposite reports whether the value is made of its Args, as a list or a function is.
func (v Value) IsComposite() bool { return v.Kind >= List && v.Kind < Union }

// MaxNesting bounds how deep a type is followed, since types can be recursive.
const MaxNesting = 6

// Given replaces the type parameters in v by the arguments.
func (v Value) Given(args []Value) Value { return v.substitute(args, ofType, MaxNesting) }

// ofType and ofFunction turn a param's index into its place among the arguments of either.
func ofType(index int32) int32     { return index }
func ofFunction(index int32) int32 { return -index - 1 }

func (v Value) substitute(args []Value, place func(int32) int32, depth int) Value {
	switch {
	case len(args) == 0 || len(v.Args) == 0:
		return v
	case depth == 0:
		return Value{}
	case v.Kind == Param:
		if i := place(v.index); i >= 0 && int(i) < len(args) && args[i].Kind != Unknown {
			return args[i]
		}
		return v
	}
	parts := make([]Value, len(v.Args))
	for i, part := range v.Args {
		parts[i] = part.substitute(args, place, depth-1)
	}
	v.Args = parts
	return v
}

// A Meaning is what a name denotes, and its value.
type Meaning struct {
	Symbol    *Symbol // nil if it denotes none, or none that is known
	Value     Value
	Local     bool // it is known to denote no symbol: a variable, a built-in
	Exact     bool // it is reached in a way that never dispatches
	Ambiguous bool // several symbols could be meant
	Open      bool // another symbol of its name may be meant as well
	Depth     int  // how many bases up a member was found
}

// Found reports whether anything is known of it.
func (m Meaning) Found() bool { return m.Symbol != nil || m.Local || m.Value.Kind != Unknown }

// Settled reports whether a look-up can end here: it came upon one symbol, or several.
func (m Meaning) Settled() bool { return m.Symbol != nil || m.Ambiguous }

// listable reports whether all of its members are known, as a dependency's are not.
func (m Meaning) listable() bool {
	return m.Symbol != nil && !m.Symbol.External() || m.Value.Kind == Imported && m.Value.module.namespace
}
