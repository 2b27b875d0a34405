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

// Rules are what a language adds to the shared resolver. Languages that call
// each other, as JavaScript and TypeScript do, share one value.
type Rules struct {
	// Modules returns the language's way to find what an import names.
	Modules func(*repo.Tree) Modules
	// Builtins are the names that need no declaration, apart by spaces.
	Builtins string
	// Prelude declares the built-in types that the repository's can implement.
	Prelude func() *syntax.File
	// Containers maps a library's generic type to what it is: [syntax.List],
	// [syntax.Map], [syntax.Await] for a promise, or [syntax.Instance] for one
	// that has the members of its first argument.
	Containers map[string]syntax.Op
	// Accessors maps the methods of those containers to what they return:
	// [syntax.Index] for an element, [syntax.Await], or [syntax.Same].
	Accessors map[string]syntax.Op
	// AccessorProperties says that an accessor gives its result also where it is not called.
	AccessorProperties bool
	// ImplicitSelf says that a bare name can be a member of a type around it.
	ImplicitSelf bool
	// InheritedLast says that any name in scope, even an imported one, hides an inherited member.
	InheritedLast bool
	// NestedNamespaces says that code sees the names of the namespaces around its own.
	NestedNamespaces bool
	// FoldCase says that the names in namespaces match in any letter case.
	FoldCase bool
	// Overloads says that a call's arguments choose among namesakes.
	Overloads bool
	// NamedConstructors says that a type's name calls only the constructor that
	// bears it, and that the others are members.
	NamedConstructors bool
	// Provider says which of the dependencies that a file imports whole declares a
	// name that the repository does not, or returns "".
	Provider func(name string, annotation bool, imported []string) string
	// Includes says that a file sees best what the files that it imports, at any distance, declare.
	Includes bool
	// Virtual says that a sealed method still overrides one that is not.
	Virtual bool
	// Converts says that an argument of any type may convert to its parameter's.
	Converts bool
	// PlainFunctions says that a function literal is never an instance of a class or an interface.
	PlainFunctions bool
	// Invoke names the method that calling an object runs. If it is set, a call
	// never means a field whose type lacks that.
	Invoke string
	// Array names the built-in type of a sequence that is written without a name.
	Array string
	// Root names the type that every value has, for choosing overloads.
	Root string
	// Subtypes lists all that a library type converts to, apart by spaces, for
	// choosing overloads. It starts with [Final] if nothing unlisted converts to the type.
	Subtypes map[string]string
	// OtherName returns the other name that a member can have: a property's for a
	// call of its getter, or a getter's for a read. It returns "" if there is none.
	OtherName func(name string, called bool) string
	// Setter is what follows a name in that of the method which an assignment to it calls.
	Setter string
	// SuperMethod says that calling super in a method calls the one that it overrides.
	SuperMethod bool
	// Enter names the method that gives a [syntax.Entered] its value.
	Enter string
	// FieldKeywords lists the dependencies' decorators, bases and functions through
	// which a keyword argument names a class's field, as "package.name" apart by spaces.
	FieldKeywords string
	// Submodules says that a module's name, a dot and a name may be another module.
	Submodules bool
	// BareModules says that a path can start with a module's name, with no import.
	BareModules bool
	// Structural says that a type implements each interface whose methods it has.
	Structural bool
	// Aliases maps the well-known aliases of dependencies to their types, each as package and name.
	Aliases map[[2]string][2]string
	// Conversions says that calling a type converts a value, and constructs none.
	Conversions bool
	// Describes returns the paths where the code may lie that a stub file only declares.
	Describes func(path string) []string
	// ResolvesImports says that the indexer gives an import a symbol only if it found the module.
	ResolvesImports bool
	// Standard reports whether a package comes with the language.
	Standard func(pkg string) bool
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
	Host    string // the file that this one is a part of, and whose imports it sees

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
