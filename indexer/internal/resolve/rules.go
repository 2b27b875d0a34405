// Package resolve finds what each name means by scopes, imports and declared
// types, the same way for every language. Where an indexer has already said
// what a name means, it builds on that.
//
// It never guesses from a name alone: where several targets remain, there is none.
package resolve

import (
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
)

// Rules describe a language to the shared resolver, in terms that several
// languages have. Those that call each other, as JavaScript and TypeScript do,
// share one value.
type Rules struct {
	// Modules returns the language's way to find what an import names.
	Modules func(*repo.Tree) Modules
	// Steps returns the shared steps with the language's own in place of some. It may be nil.
	Steps func(shared *Language) Steps
	// Builtins are the names that need no declaration, apart by spaces.
	Builtins string
	// Containers maps a library's generic type to what it is: [syntax.List],
	// [syntax.Map], [syntax.Await] for a promise, or [syntax.Instance] for one
	// that has the members of its first argument.
	Containers map[string]syntax.Op
	// Accessors maps the methods of those containers to what they return:
	// [syntax.Index] for an element, [syntax.Await], or [syntax.Same].
	Accessors map[string]syntax.Op
	// ImplicitSelf says that a bare name can be a member of a type around it.
	ImplicitSelf bool
	// NestedNamespaces says that code sees the names of the namespaces around its own.
	NestedNamespaces bool
	// FlatNamespaces says that a namespace which only holds others is not the repository's: a.b.c may import from a dependency's a.b.
	FlatNamespaces bool
	// Overloads says that a call's arguments choose among namesakes.
	Overloads bool
	// Converts says that an argument of any type may convert to its parameter's.
	Converts bool
	// Root names the type that every value has, for choosing overloads.
	Root string
	// Subtypes lists all that a library type converts to, apart by spaces, for
	// choosing overloads. It starts with [Final] if nothing unlisted converts to the type.
	Subtypes map[string]string
	// Describes returns the paths where the code may lie that a stub file only declares.
	Describes func(path string) []string
	// ResolvesImports says that the indexer gives an import a symbol only if it found the module.
	ResolvesImports bool
	// NotesMissing says that the indexer states each missing package, though it is not Complete.
	NotesMissing bool
	// StatesOverrides says that the indexer also tells which of the repository's members take the place of which.
	StatesOverrides bool
	// Labeled says that a call's labels are part of the name. Where a base is missing, the indexer may
	// go by the name alone. At the call of a type, it names both that and the constructor.
	Labeled bool
	// GuessesKeywords says that the indexer takes a keyword argument for any field of its name, whatever the constructor does.
	GuessesKeywords bool
	// SharedFields says that an assignment in a subclass writes its base's field, though the indexer takes it for another.
	SharedFields bool
	// BundlesStubs says that the indexer has stubs of its own for some packages, which may be of a much older version.
	BundlesStubs bool
	// FirstOfUnion says that on a value of one of several types, the indexer names the member of only one.
	FirstOfUnion bool
	// ReadsCalls says that the steps read the [syntax.Moves] of any file. Else only their routines are at hand.
	ReadsCalls bool
	// Dependency names the package of a SCIP symbol that has no definition, as an
	// import would, from the symbol's own package and namespace. It returns ""
	// for one that is no dependency's.
	Dependency func(pkg, namespace string) string
}

// Final starts an entry of [Rules.Subtypes] for a type that cannot be extended.
const Final = "final "

// Modules places files in packages, and finds what imports name.
type Modules interface {
	// Place says where a file stands, given the package that it declares.
	Place(path, declared string) Place
	// Find says what a file means by a module's name.
	Find(from, module string) Location
}

// StrayModules can tell an import that is meant for the repository from one of a dependency.
type StrayModules interface {
	// Stray returns the alias in a module's name that Find could not follow to the
	// repository, and how to declare it. It returns "" if there is none.
	Stray(from, module string) (alias, remedy string)
}

// A Place is where a file stands among the others.
type Place struct {
	Package string // the public name, for [graph.File.Package]
	Scope   string // files of one scope see each other's top-level names; "" for none

	// Builds lists the file's own build module, then those that it depends on,
	// nearest first. They tell apart namesakes in one namespace.
	Builds []string
}

// A Location is what an import names. At most one field is set.
type Location struct {
	File      string // a file of the repository
	Scope     string // a [Place.Scope]
	Namespace string // a [syntax.Namespace] if the repository has it, else a dependency
	Folder    bool   // a folder that holds only further modules
	External  string // a dependency's package
}
