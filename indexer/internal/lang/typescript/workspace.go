package typescript

import (
	"maps"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/goccy/go-yaml"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/internal/text/limit"
)

// An npmPackage is a folder with a package.json.
type npmPackage struct {
	dir string

	Name, Version, PackageManager                   string
	Source, Types, Typings, Module, Main            string
	Exports, Imports                                subpathTable
	Workspaces                                      targetList // a list, or Yarn's object of lists
	Dependencies, DevDependencies, PeerDependencies map[string]string
	OptionalDependencies                            map[string]string
}

func (m *Modules) readPackages() {
	for _, f := range m.tree.Files {
		dir := path.Dir(f.Path)
		switch path.Base(f.Path) {
		case "package.json":
			pkg := &npmPackage{dir: dir}
			m.readManifest(f.Path, pkg)
			m.packages[dir] = pkg
			m.named[pkg.Name] = append(m.named[pkg.Name], pkg)
			m.members[dir] = append(m.members[dir], pkg.Workspaces...)
		case "pnpm-workspace.yaml", "lerna.json":
			var workspace struct {
				Packages []string
				Catalog  map[string]string
				Catalogs map[string]map[string]string
			}
			if path.Ext(f.Path) == ".json" {
				m.readManifest(f.Path, &workspace)
			} else if yaml.Unmarshal(f.Manifest(), &workspace) != nil {
				continue
			}
			m.members[dir] = append(m.members[dir], workspace.Packages...)
			if workspace.Catalog != nil || workspace.Catalogs != nil {
				m.catalogs[dir] = map[string]map[string]string{defaultCatalog: workspace.Catalog}
				maps.Copy(m.catalogs[dir], workspace.Catalogs)
			}
		}
	}
}

// findPackage returns the repository's package that a bare specifier names in
// dir, and the subpath within it, such as "." or "./util". A name alone is not
// enough: an example called "react" is not React.
func (m *Modules) findPackage(dir, specifier string) (*npmPackage, string) {
	name := packageName(specifier)
	subpath := "." + specifier[len(name):]
	if name == "" {
		return nil, ""
	}
	for ; ; dir = path.Dir(dir) {
		if pkg := m.packages[dir]; pkg != nil {
			if linked := m.linked(pkg, name); linked != nil {
				return linked, subpath
			}
			if pkg.Name == name && pkg.Dependencies[name] == "" {
				return pkg, subpath
			}
		}
		for _, pkg := range m.named[name] {
			if m.isMember(dir, pkg) {
				return pkg, subpath
			}
		}
		if dir == "." {
			break
		}
	}
	// A scope has one owner, so its packages belong together whatever tool links them.
	if named := m.named[name]; name[0] == '@' && len(named) == 1 && !unit.IsTestData(named[0].dir) {
		return named[0], subpath
	}
	return nil, ""
}

// linked returns the package that pkg depends on by its path.
func (m *Modules) linked(pkg *npmPackage, name string) *npmPackage {
	for _, versions := range []map[string]string{pkg.Dependencies, pkg.DevDependencies, pkg.PeerDependencies} {
		switch protocol, target, _ := strings.Cut(versions[name], ":"); {
		case protocol == "file", protocol == "link", protocol == "portal", protocol == "workspace" && isRelative(target):
			return m.packages[path.Join(pkg.dir, target)]
		case protocol == "workspace" && len(m.named[name]) == 1:
			return m.named[name][0]
		}
	}
	return nil
}

func (m *Modules) isMember(workspace string, pkg *npmPackage) bool {
	if !unit.Within(pkg.dir, workspace) {
		return false
	}
	member := false
	for _, pattern := range m.members[workspace] {
		pattern, negated := strings.CutPrefix(pattern, "!")
		if limit.Glob(pattern) != nil {
			continue
		}
		if ok, _ := doublestar.Match(path.Clean(pattern), strings.TrimPrefix(pkg.dir, workspace+"/")); ok {
			member = !negated
		}
	}
	return member
}

func (r resolution) byPackageName(specifier string) string {
	if pkg, subpath := r.findPackage(r.dir, specifier); pkg != nil {
		return r.entry(pkg, subpath)
	}
	return ""
}

// byImportsField resolves "#name" by the nearest package.json.
func (r resolution) byImportsField(specifier string) string {
	dir := r.dir
	for r.packages[dir] == nil {
		if dir == "." {
			return ""
		}
		dir = path.Dir(dir)
	}
	for _, target := range bestMatch(r.packages[dir].Imports, specifier) {
		found := ""
		if isRelative(target) {
			found = r.sourceOf(dir, target)
		} else {
			found = r.byPackageName(target)
		}
		if found != "" {
			return found
		}
	}
	return ""
}
