package syntax

import "example.com/codegraph/internal/graph"

// An Expr is one step of an expression. It holds no pointer, because a large
// repository has millions.
type Expr struct {
	Op       Op
	Use      graph.Use // of a site, as far as syntax can tell
	Flags    ExprFlags
	X, Y     ExprID // operands, unless Op says otherwise
	In       DeclID // the innermost declaration around a site
	Pos, End int32  // of a site's name
}

// An Op says how an expression gets its value.
type Op uint8

// The sites: expressions that stand at a name in the text. Y of a site that is
// called holds the offset just past the call.
const (
	None    Op = iota
	Name       // an identifier; X is its BindingID, or zero if the file does not bind it
	Member     // X.name
	Import     // the module File.Modules[X]
	Default    // the default export of the module X
	This       // the type of the DeclID X, when its constructor is called without its name
	Implied    // the type of the value X, when its constructor is called without its name
	Request    // the fixture that the DeclID X asks for by this name
	Super      // the bases of the DeclID X
)

// The expressions that only carry a value.
const (
	Declared Op = iota + Super + 1 // the symbol of the DeclID X
	Opaque                         // a value with no members in the repository, such as a number
	Builtin                        // a value of the built-in type File.Modules[X]
	Same                           // the value of X, without being its site
	Record                         // Y, and a member at Pos that is no symbol and has the value X
	Call                           // the result of calling X
	Instance                       // a value of the type X
	Class                          // the type of the value X
	Apply                          // the type X with the Tuple Y as its arguments
	Param                          // the enclosing type's parameter number Y, or a function's if Y < 0, bounded by X
	List                           // a sequence of X
	Map                            // a map from X to Y
	Func                           // a function that returns X, and takes the Tuple Y
	Tuple                          // X, followed by the Tuple Y
	Union                          // X or Y, or both
	Nth                            // part number Y of the tuple X
	Part                           // what unpacking X gives its name number Y
	Index                          // X[…]
	Key                            // a key of X
	Each                           // what a loop over X yields
	Entered                        // what a with statement gets from X
	Await                          // what the promise X gives
	Expected                       // what the call at the site X takes as argument number Y
	Input                          // what the function X is passed as argument number Y
	Passed                         // what the calls of its function pass to the parameter that has this value; see also [Untyped]
	Keywords                       // the keyword arguments that make a value of the class X, through the function Y, or as a copy of the value Y
	Narrowed                       // the value Y, which is known to be of the type X too
	Failing                        // X, or Y where nothing is known of X
)

// ExprFlags refine a site.
type ExprFlags uint8

// The flags of a site.
const (
	InType   ExprFlags = 1 << iota // it names a type, not a value
	Silent                         // it is no occurrence, as a closing tag is none
	Embedded                       // it also declares a field that bears the type's name
	Indexed                        // it is called only if it names a function, as in f[T](…)
	FieldKey                       // it is written only if it names a field
	NotLocal                       // no local variable can hide it, as none hides a Java method
	Global                         // it is looked up in the global namespace alone
	Quoted                         // its name is a string, as in x["name"]
)

// IsSite reports whether the expression stands at a name in the text.
func (e *Expr) IsSite() bool { return e.Op >= Name && e.Op <= Super }

// CallEnd returns the offset just past the call that the site is the name of.
func (e *Expr) CallEnd() int32 { return int32(e.Y) }

// Space returns the space in which the site's name is looked up.
func (e *Expr) Space() Space {
	switch {
	case e.Flags&InType != 0:
		return TypeSpace
	case e.Use == graph.UseImport:
		return AnySpace
	}
	return ValueSpace
}

// NameOf returns the text of a site.
func (f *File) NameOf(e *Expr) string { return f.Text[e.Pos:e.End] }

// Head returns the site that names the type in an expression such as Base<T>,
// or zero if there is none.
func (f *File) Head(id ExprID) ExprID {
	for f.Exprs[id].Op == Instance || f.Exprs[id].Op == Apply {
		id = f.Exprs[id].X
	}
	if !f.Exprs[id].IsSite() {
		return 0
	}
	return id
}
