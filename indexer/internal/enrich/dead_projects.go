package enrich

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// projects is what the manifests say of who can reach a file from outside.
type projects struct {
	packages   map[string]*npmPackage // by folder
	python     map[string]bool        // whether others can install what lies under a folder
	runsPython bool
	unread     map[string]bool // the folders that hold, at any depth, source whose text is not known
}

type npmPackage struct {
	Private, Types                any
	Exports                       json.RawMessage
	Dependencies, DevDependencies map[string]any

	text []byte
}

// unpublished matches the ways in which a pyproject.toml says that it describes no package.
var unpublished = lazyregexp.New(`(?m)^package(-mode)?\s*=\s*false|Private :: Do Not Upload`)

func readProjects(g *graph.Graph) *projects {
	p := &projects{packages: map[string]*npmPackage{}, python: map[string]bool{}, unread: map[string]bool{}}
	for i := range g.Files {
		f := &g.Files[i]
		switch dir := path.Dir(f.Path); path.Base(f.Path) {
		case "package.json":
			pkg := &npmPackage{text: f.Text}
			if err := json.Unmarshal(f.Text, pkg); err != nil {
				pkg = &npmPackage{text: f.Text} // it may say anything
			}
			p.packages[dir] = pkg
		case "setup.py", "setup.cfg", "pyproject.toml":
			p.python[dir] = p.python[dir] || !unpublished().Match(f.Text)
		}
		p.runsPython = p.runsPython || isPythonProgram(f)
		for dir := f.Path; f.Tier == graph.TierOmitted && f.IsSource() && dir != "."; {
			dir = path.Dir(dir)
			p.unread[dir] = true
		}
	}
	return p
}

func isPythonProgram(f *graph.File) bool {
	return f.Lang().Visibility == language.ByUnderscore && f.Flags&graph.TestFile == 0 &&
		(path.Base(f.Path) == "__main__.py" || bytes.Contains(f.Text, []byte("\nif __name__ ==")))
}

// nearest returns the innermost folder around a file that has an entry, else the root.
func nearest[T any](folders map[string]T, file string) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if _, ok := folders[dir]; ok || dir == "." {
			return dir
		}
	}
}

// inPackageJSON tells the two kinds of [isModule] apart: a pyproject.toml or a setup file describes the other.
func inPackageJSON(f *graph.File) bool { return f.Lang().Visibility == language.ByManifest }

// isPrivate reports whether only code that was read can import a file.
func (p *projects) isPrivate(f *graph.File) bool {
	if !inPackageJSON(f) {
		dir := nearest(p.python, f.Path)
		return p.runsPython && !p.python[dir] && !p.unread[dir]
	}
	dir := nearest(p.packages, f.Path)
	pkg := p.packages[dir]
	return pkg != nil && pkg.Private == true && pkg.Exports == nil && pkg.Types == nil && !p.unread[dir]
}

// isHidden reports whether a published package keeps a file from its users, unless
// it names or imports the file.
func (p *projects) isHidden(f *graph.File) bool {
	if !inPackageJSON(f) {
		return strings.HasPrefix(path.Base(f.Path), "_") && !p.unread[nearest(p.python, f.Path)]
	}
	dir := nearest(p.packages, f.Path)
	pkg := p.packages[dir]
	return pkg != nil && pkg.Exports != nil && !containsAny(pkg.Exports, "*", `/"`) && !p.unread[dir]
}

// dependsOn reports whether a package.json above a file names one of the packages, if there are any.
func (p *projects) dependsOn(file, names string) bool {
	for dir := file; dir != "." && names != ""; {
		dir = path.Dir(dir)
		if pkg := p.packages[dir]; pkg != nil && slices.ContainsFunc(strings.Fields(names), func(name string) bool {
			return pkg.Dependencies[name] != nil || pkg.DevDependencies[name] != nil
		}) {
			return true
		}
	}
	return names == ""
}

// isListed reports whether its package.json has a path that can be a script's, or
// what it is compiled to, as in "main", "bin" and "scripts".
func (p *projects) isListed(f *graph.File) bool {
	pkg := p.packages[nearest(p.packages, f.Path)]
	if pkg == nil || !inPackageJSON(f) {
		return false
	}
	stem := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
	return containsAny(pkg.text, "/"+stem+".", "/"+stem+`"`, `"`+stem+".", " "+stem+".")
}
