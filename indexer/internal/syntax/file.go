// Package syntax is what one source file says by itself, in a form that all
// languages share: its declarations, and each use of a name with just enough of
// the expression around it to tell the receiver's type. For the passes after
// linking it also has the tokens, the branches, and the values that calls are given.
//
// It never looks at another file. Positions are byte offsets into the text.
package syntax

import (
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
)

// A File is one parsed source file. Element zero of Decls is the file itself,
// and element zero of Exprs and Bindings means none.
// It is kept between runs, so it holds no pointer, and depends on nothing but its path and text.
type File struct {
	Text    string
	Package string // as the file declares it, if it does
	Variant string // the build conditions that it is under, to tell declarations of one name apart
	Flags   graph.FileFlags
	Broken  bool // it has syntax errors, so declarations may be missing

	ScopedExtensions bool   // x.name can mean a declaration in scope that has a [Decl.Receiver]
	BareAccessors    bool   // to read or write a method of another language is to call it
	Flow             []byte // packed by package dataflow, if the language added regions

	Decls    []Decl
	Exprs    []Expr
	Bindings []Binding
	Modules  []string // what each [Import] and [Builtin] names

	Passages []spelling.Passage // its comments and strings, in order
	Words    []Word             // in order
	InMarkup []spelling.Passage // the expressions of a component's markup, in order; a bare name there may be a member
	Terms    []Term
	Macros   []Expr  // the names of annotations that the resolver is not to look up
	Branches []int32 // where a path through a function divides

	Moves

	Top       map[string][]BindingID // the names bound at the top level
	Exports   map[string][]ExprID    // where a language exports by statement; else nil, and Top is exported
	Offers    []Offer
	Wildcards []Wildcard
	Sweeps    []Sweep
	Mentions  []Mention

	Namespaces   []Namespace // outer before inner
	Conformances []Conformance
	Receivers    []Receiver         // outer before inner
	Arguments    map[int32][]ExprID // of calls, by their site's Pos, where a language has overloads or untyped parameters
	Labels       map[int32][]string // of those arguments, where a language has them
	Generics     map[int32][]ExprID // the type arguments that are written at a site, by its Pos

	Unwritten
	Untyped
	Outline
}

// Files are the parsed files of a tree, by path.
type Files map[string]*File

// A DeclID is a place in [File.Decls].
type DeclID int32

// An ExprID is a place in [File.Exprs].
type ExprID int32

// A BindingID is a place in [File.Bindings].
type BindingID int32

// Names in [File.Exports] that no identifier can have.
const (
	DefaultExport = graph.ExportDefault
	WholeExport   = graph.ExportWhole // the module is this one value, as after module.exports = f
)

// A Decl declares a symbol.
type Decl struct {
	Name      string
	Qualified string // set by the builder unless given
	Kind      graph.Kind
	Flags     graph.SymbolFlags
	Parent    DeclID
	PartOf    DeclID // the declaration that it is one symbol with, as an overload is
	Member    bool   // reached through its parent, as in parent.name
	Sealed    bool   // a member that neither overrides nor can be overridden
	Internal  bool   // seen only in its file, and in those that include it
	Implied   bool   // by an assignment, which stays a part of the function that it is in
	Dormant   bool   // the usual build leaves it out, so another of its name is preferred
	Alias     bool   // a type that is only another name for Type
	Unwritten bool   // its name is its file's, and stands nowhere in the text
	Fluent    bool   // a method that returns the type that it is called on
	Arity     uint8  // how many type parameters it has, where namesakes can differ in that alone

	Pos        int32 // of the name
	Start, End int32
	Signature  string
	Doc        string

	Type   ExprID   // the value of a variable, the result of a callable, or what a type is defined as
	Owner  ExprID   // the type that it is a member of, when declared outside that type
	Bases  []ExprID // the types whose members it has
	Shape  []Shape  // a method's signature or an alias's type, where types match by structure
	AlsoIn ExprID   // another type that has it as a member for all code, as a class has its companion's
	Via    ExprID   // the one interface whose member it implements, where a language says so

	Decorators ExprID // of a class, as a Tuple of their names
	Wrapped    ExprID // what the decorators of a function make of it

	Receiver ExprID // the value that an extension is called on, only where its own name is in scope

	ParamList

	// Declarations in any files that share an Identity may be one symbol.
	Identity string
	Forward  bool // it only announces a definition, as a prototype does
	Partial  bool // it is one of several equal parts
}

// Whole returns the declaration that one is a part of, or else that one.
func (f *File) Whole(id DeclID) DeclID {
	for f.Decls[id].PartOf != 0 {
		id = f.Decls[id].PartOf
	}
	return id
}

// A ParamList tells overloads apart, where a language has them.
type ParamList struct {
	Params   []ExprID // the value of each; the element's for a variadic one
	Optional uint8    // how many may be left out, a variadic one among them
	Variadic bool
	Labels   []string // of the parameters, where calls must write them
}

// AddParam appends a parameter.
func (l *ParamList) AddParam(value ExprID, optional, variadic bool) {
	l.Params, l.Variadic = append(l.Params, value), l.Variadic || variadic
	if optional || variadic {
		l.Optional++
	}
}

// A Mention is text in a document that may name a symbol or a file.
type Mention struct {
	Text string
	Pos  int32
	Link bool // it can only be a path
}

// A Conformance gives a type a base from outside its declaration, as an impl
// block or an extension does.
type Conformance struct{ Type, Base ExprID }

// A Receiver is a value whose members need no qualifier in a stretch of the file.
type Receiver struct {
	Value      ExprID
	Start, End int32
}

// A Shape is one node of a type, in prefix order.
type Shape struct {
	Text string // a type constructor, if Ref is zero
	Ref  ExprID // a named type
	Kids int32
}

// A Binding gives a name its meaning in a scope.
type Binding struct {
	Decl    DeclID // the symbol that the name declares, if any
	Value   ExprID // else its value, if known
	Pos     int32  // of a variable's name, for data flow
	From    int32  // where it comes into force
	Hoisted bool   // it also hides outer names before From
	Alias   bool   // the name stands for Value itself, as an imported one does
	Fixed   bool   // its type is declared, so an assignment does not change it
	Top     bool   // set by the builder
	Space   Space
}

// A Space tells apart a type and a value of one name.
type Space uint8

// The spaces of a name.
const (
	AnySpace Space = iota
	TypeSpace
	ValueSpace
)

// Admits reports whether a name in space s can be meant by a use in the other.
func (s Space) Admits(other Space) bool { return s == AnySpace || other == AnySpace || s == other }

// A Wildcard brings in names without listing them.
type Wildcard struct {
	From       ExprID // a module or a type
	Visible    bool   // its members are in scope in this file
	Passed     bool   // its members are exported from this file
	Everywhere bool   // it is visible in all files of its build module
	ByName     bool   // it is in scope under the name that it declares for itself

	Hidden     []string // the names that it leaves out
	Start, End int32    // where it is in force, if not in the whole file
}
