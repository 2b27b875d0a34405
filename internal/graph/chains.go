package graph

// A Chain is a use whose symbol only a dependency's types can tell, as that of Name in
// cmd.Root().Name(). A reader that has the dependency's graph too can follow it.
type Chain struct {
	Occurrence          // without a symbol
	Formula    *Formula // what the name at that place means
}

// A Typing is what a symbol's declaration says of its type, for following the chains of other graphs.
type Typing struct {
	Symbol Key
	// Value is a variable's value, what a type is defined as, or a [FuncOf] for what can be called.
	Value    *Formula
	Receiver *Formula   // the value that an extension is called on; a [TypeParam] if no other graph can declare its type
	Bases    []*Formula // the types whose members it has
	// Shape is equal for methods that take and give the same types, in any graph. Zero is not known.
	Shape uint32
}

// A Formula describes a value, or says how to get it from others. Nil is one that is not known.
// Formulas share their operands, and never form a circle.
type Formula struct {
	Op     FormulaOp
	Symbol Key
	N      int32
	Name   string
	Of     []*Formula
}

// MaxFormulaDepth is how deep formulas nest at most.
const MaxFormulaDepth = 500

// Operand returns one of Of, or nil if there is none.
func (f *Formula) Operand(i int) *Formula {
	if f == nil || i < 0 || i >= len(f.Of) {
		return nil
	}
	return f.Of[i]
}

// A FormulaOp says which fields of a [Formula] count. The numbers are stored.
type FormulaOp uint8

// The formulas that describe a value.
const (
	Named          FormulaOp = iota + 1 // Symbol, with the type arguments Of; N is as for [MemberOf]
	InstanceOf                          // a value of the type Symbol, likewise
	TypeParam                           // the enclosing type's parameter number N, or a function's if N < 0; Of: its bound
	ListOf                              // Of: the element
	MapOf                               // Of: the key and the element
	PromiseOf                           // Of: the result
	TupleOf                             // Of: the parts
	FuncOf                              // Of: the result, then the parameters; N: twice the optional ones, plus 1 if it is variadic
	UnionOf                             // Of: the alternatives
	Module                              // a dependency's package, module or type Symbol, whose members are what an import can take from it
	MadeOfArgument                      // as a function's result, an instance of the class that is its first argument; Of: its bound
)

// The formulas that get a value from that of their first operand.
const (
	MemberOf    FormulaOp = iota + 16 // its member Name; N is 1 more than the arguments of a call that chooses among overloads
	ResultOf                          // what a call of it gives; a further operand is its first argument
	IndexOf                           // x[…]
	KeyOf                             // one of its keys
	EachOf                            // what a loop over it yields
	NthOf                             // result number N, or the whole if it has one
	PartOf                            // what unpacking it gives its name number N
	Awaited                           // what awaiting it gives
	Entered                           // what a with statement gets from it
	ParameterOf                       // what it takes as argument number N
	InputOf                           // what the function is passed as argument number N
	ContainerOf                       // itself, if it is a list, a map or the like
	FirstOf                           // the first operand of which anything is known
	OverloadOf                        // that one of several which suits the arguments in Name, a [header.Overload]
	ExtensionOf                       // that one of the further operands which can be called on it, or on the standard type Name, as [header.Erase] spells it
)
