package resolve

// A value is what is known about an expression's result.
type value struct {
	kind   valueKind
	index  int32   // of a param or a record
	symbol *Symbol // of a named, an instance or a super
	module *module
	file   *File   // of a record
	args   []value // type arguments, or the parts that the kind lists
}

type valueKind uint8

const (
	unknown  valueKind = iota
	opaque             // has no members in the repository
	named              // the symbol itself: a type, a function, a namespace
	instance           // of the type symbol, or the object that symbol holds
	super              // an instance of symbol, seen as its bases
	imported           // a module
	record             // has members that are no symbols: the chain of [syntax.Record] at index in file
	param              // a type parameter; args: its bound
	list               // args: the element
	mapping            // args: the key and the element
	function           // args: the result, then the parameters
	promise            // args: the result
	tuple              // args: the parts
	union              // args: the alternatives
)

func compose(kind valueKind, args ...value) value { return value{kind: kind, args: args} }

func (v value) arg(i int) value {
	if i < 0 || i >= len(v.args) {
		return value{}
	}
	return v.args[i]
}

// maxNesting bounds how deep a type is followed, since types can be recursive.
const maxNesting = 6

// given replaces the type parameters in v by the arguments.
func (v value) given(args []value) value { return v.substitute(args, ofType, maxNesting) }

// ofType and ofFunction turn a param's index into its place among the arguments of either.
func ofType(index int32) int32     { return index }
func ofFunction(index int32) int32 { return -index - 1 }

func (v value) substitute(args []value, place func(int32) int32, depth int) value {
	switch {
	case len(args) == 0 || len(v.args) == 0:
		return v
	case depth == 0:
		return value{}
	case v.kind == param:
		if i := place(v.index); i >= 0 && int(i) < len(args) && args[i].kind != unknown {
			return args[i]
		}
		return v
	}
	parts := make([]value, len(v.args))
	for i, part := range v.args {
		parts[i] = part.substitute(args, place, depth-1)
	}
	v.args = parts
	return v
}

// A meaning is what a name denotes, and its value.
type meaning struct {
	symbol    *Symbol // nil if it denotes none, or none that is known
	value     value
	local     bool // it is known to denote no symbol: a variable, a built-in
	exact     bool // it is reached in a way that never dispatches
	ambiguous bool // several symbols could be meant
	depth     int  // how many bases up a member was found
}

func (m meaning) found() bool { return m.symbol != nil || m.local || m.value.kind != unknown }

// listable reports whether all of its members are known, as a dependency's are not.
func (m meaning) listable() bool {
	return m.symbol != nil && !m.symbol.External() || m.value.kind == imported && m.value.module.namespace
}
