package graph

import "example.com/codegraph/internal/graph/versions"

// MetaPackages is the key of [Graph.Meta] for [Packages] as JSON. A graph without it
// does not know its packages, which is not the same as having none.
const MetaPackages = "packages"

// Packages say what a repository offers to others, and what it takes from them.
type Packages struct {
	Provided []Package     `json:"provided,omitempty"` // by ecosystem, name and root
	Required []Requirement `json:"required,omitempty"` // likewise
	Unread   []string      `json:"unread,omitempty"`   // the manifests that could not be read, for which both lists may lack something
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
	Name      string    `json:"name"`              // as a [Requirement] has it: "github.com/spf13/cobra", "org.example:units"; "" if no manifest names it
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
	Version   string    `json:"version,omitempty"` // as written, such as "^1.2"; "" for any, or with Via
	Via       Via       `json:"via,omitempty"`     // what picks the code, if no version does
	Locked    string    `json:"locked,omitempty"`  // the version that a lock file pins
	Root      string    `json:"root"`              // the folder of the manifest
	Alias     string    `json:"alias,omitempty"`   // the module that code imports, if the manifest renames the package
}

// A Via is what picks a requirement's code in place of a version. No path or address is kept, since it may hold a secret.
type Via string

// The values of [Via].
const (
	ViaPath  Via = "path"  // a folder, such as a member of the workspace
	ViaURL   Via = "url"   // a git repository, an archive or a fork
	ViaBuild Via = "build" // what only the build knows: a BOM, a variable, a parent from elsewhere
)

// Admits reports whether a version meets the requirement, if that can be told. A lock file plays no part.
func (r *Requirement) Admits(version string) (admits, known bool) {
	if scheme, ok := schemes[r.Ecosystem]; ok && r.Via == "" {
		return scheme.Admits(r.Version, version)
	}
	return false, false
}

// Takes is [Requirement.Admits], but a lock file has the last word. It also returns the version or range that decided.
func (r *Requirement) Takes(version string) (wanted string, admits, known bool) {
	if admits, known = r.Admits(version); r.Locked == "" || known && !admits {
		return r.Version, admits, known
	}
	admits, known = (&Requirement{Ecosystem: r.Ecosystem, Version: exactly[r.Ecosystem] + r.Locked}).Admits(version)
	return r.Locked, admits, known
}

// exactly has what an ecosystem writes before a version to require that one alone.
var exactly = map[Ecosystem]string{PyPI: "==", Cargo: "="}

var schemes = map[Ecosystem]versions.Scheme{
	GoModules: versions.Go, NPM: versions.NPM, PyPI: versions.Python, Maven: versions.Maven, Cargo: versions.Cargo,
}
