package graph

// An Export is a name under which a module offers something to other packages. A graph keeps only
// those that the plain rule does not give: a module offers what its files declare, under that name.
//
// Where modules export by statement, as in TypeScript, a symbol that its own file lists here has no other name in that file.
// To Java, the same holds for a function that Kotlin renames.
type Export struct {
	Holder Key    // the file's symbol, an inline module, or a class. If it is zero, Name is what users write to import Symbol, a file.
	Name   string // or [ExportAll] or [ExportWhole]
	Symbol Key    // a file's for a module; zero if Passed is set
	Passed Import // what another package has
	// Incidental says that the module imports it for its own use, in a language that lets others import it from there too.
	Incidental bool
}

// The names of an [Export] that no identifier can have.
const (
	// ExportAll offers all names of a module or a type. As the last part of an import
	// whose symbol is the package's manifest, it says that any file can be imported by its path.
	ExportAll     = "*"
	ExportWhole   = "=" // the module is this one value, as after module.exports = f
	ExportDefault = "default"
)

// An Import is a name as code outside its package writes it.
type Import struct {
	Module string // "click", "hono/cors"
	Name   string // joined by "."; "" for the module itself
}

// A Variant is some uses of a dependency's symbol, and what they say beyond its id. One id
// stands for all overloads, and in npm and Cargo for the namesakes of a whole package.
type Variant struct {
	Symbol Key
	Naming
	Places []Position // in order; none for all the uses that no other variant lists
}

// A Naming tells which of a dependency's declarations a use means. Each field is empty if it adds nothing.
type Naming struct {
	// Imported is the name as the code reaches it. For a member that an indexer named, it goes by the receiver's type.
	Imported Import
	// Declared is the file or module of the package in which an indexer found it, divided by "/".
	Declared string
	// Call is the [header.Overload] that an indexer chose, or else that which the arguments make.
	Call string
}

// A Position is where a name starts.
type Position struct {
	File      FileKey
	Line, Col int32
}

// Position returns that of the name used.
func (o *Occurrence) Position() Position { return Position{o.File, o.Line, o.Col} }
