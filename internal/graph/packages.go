package graph

// MetaPackages is the key of [Graph.Meta] for [Packages] as JSON. A graph without it
// does not know its packages, which is not the same as having none.
const MetaPackages = "packages"

// Packages say what a repository offers to others, and what it takes from them.
type Packages struct {
	Provided []Package     `json:"provided,omitempty"` // by ecosystem, name and root
	Required []Requirement `json:"required,omitempty"` // likewise
}

// An Ecosystem is a space in which packages have their names.
type Ecosystem string

// The ecosystems.
const (
	GoModules Ecosystem = "go"
	NPM       Ecosystem = "npm"
	PyPI      Ecosystem = "pypi"
	Maven     Ecosystem = "maven"
	Cargo     Ecosystem = "cargo"
)

// ecosystems has that of each family of languages.
var ecosystems = map[string]Ecosystem{"go": GoModules, "javascript": NPM, "python": PyPI, "java": Maven, "rust": Cargo}

// Ecosystem returns that of the file's language, or "" if its names do not hold across graphs.
func (f *File) Ecosystem() Ecosystem { return ecosystems[f.Lang().Family] }

// A Package is something that the repository provides, and that others can require.
type Package struct {
	Ecosystem Ecosystem `json:"ecosystem"`
	Name      string    `json:"name"`              // as a [Requirement] has it: "github.com/spf13/cobra", "org.example:units"
	Version   string    `json:"version,omitempty"` // "" if it is not known
	Root      string    `json:"root"`              // the folder of its manifest
	// Modules are what its users import, each with all that lies under it: a Go module's path, an npm package's
	// name, a Python distribution's top-level modules, a crate's name as code writes it. Java's and Kotlin's
	// packages do not nest, so each is listed.
	Modules []string `json:"modules"`
}

// A Requirement is a package that a manifest asks for.
type Requirement struct {
	Ecosystem Ecosystem `json:"ecosystem"`
	Name      string    `json:"name"`
	Version   string    `json:"version,omitempty"` // as written, such as "^1.2"; "" for any
	Root      string    `json:"root"`              // the folder of the manifest
	Alias     string    `json:"alias,omitempty"`   // the module that code imports, if the manifest renames the package
}
