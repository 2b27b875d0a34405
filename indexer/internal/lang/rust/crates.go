package rust

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// usualEdition is that of code with no manifest.
const usualEdition = "2021"

// A crate is one target of a package, or a file that is compiled by itself.
type crate struct {
	root     string
	name     string
	edition  string
	manifest *manifest // nil if it has none
	options  options
	files    []*source
	uses     []use
}

// A use is a crate under the name that another knows it by.
type use struct {
	name  string
	crate *crate // nil if it is not in the repository
	extra bool   // see [dependency]
}

// A source is a file's place in its crate. One that several include has the first's.
type source struct {
	outline

	path    string
	crate   *crate
	parent  *source          // nil for a root, and for one declared in an inline module
	module  string           // its path, from the crate's name
	built   bool             // surely, whatever the macros around its declaration do
	lends   bool             // its macros are in scope beyond it, by macro_use
	modules map[int32]string // the files that it declares, by the offset of their names
}

// A layout is all the crates of a repository.
type layout struct {
	tree      *repo.Tree
	platform  options
	manifests map[string]*manifest
	crates    []*crate
	sources   map[string]*source
}

// layoutOf returns the layout for a platform, which its callers share.
func layoutOf(tree *repo.Tree, settings unit.Settings) *layout {
	platform := platformOptions(settings)
	return repo.Shared(tree, fmt.Sprintf("rust layout %q", platform), func(tree *repo.Tree) *layout { return readLayout(tree, platform) })
}

func readLayout(tree *repo.Tree, platform options) *layout {
	l := &layout{tree: tree, platform: platform, manifests: readManifests(tree), sources: map[string]*source{}}
	libraries, packages := map[string]*crate{}, map[string]bool{}
	dirs := slices.DeleteFunc(slices.Sorted(maps.Keys(l.manifests)), func(dir string) bool { return l.manifests[dir].Package == nil })
	for _, dir := range dirs {
		m := l.manifests[dir]
		libraries[dir], packages[dir] = l.addCrate(m.library(), m.libraryName(), m), true
	}
	for _, dir := range dirs {
		for _, root := range l.manifests[dir].programs(tree) {
			l.addCrate(root, programName(root, l.manifests[dir]), l.manifests[dir])
		}
	}
	l.addLoose(packages)
	for _, c := range l.crates {
		c.findUses(libraries)
	}
	return l
}

func programName(root string, m *manifest) string {
	switch name := strings.TrimSuffix(path.Base(root), ".rs"); {
	case name != "main" && name != "lib":
		return crateName(name)
	case m != nil && path.Dir(root) == path.Join(m.dir, "src"):
		return crateName(m.Package.Name)
	}
	return crateName(path.Base(path.Dir(path.Join("main", root))))
}

// addLoose makes crates of the files that are in no package, as rustc would
// take them: a lib.rs or a main.rs with its modules, then each that is left.
func (l *layout) addLoose(packages map[string]bool) {
	for _, onlyRoots := range []bool{true, false} {
		for _, f := range l.tree.Files {
			name := path.Base(f.Path)
			if f.Language == language && (!onlyRoots || name == "lib.rs" || name == "main.rs") &&
				!packages[unit.Nearest(packages, path.Dir(f.Path))] {
				l.addCrate(f.Path, programName(f.Path, nil), nil)
			}
		}
	}
}

// addCrate returns nil if the root is no source, or is a part of another crate.
func (l *layout) addCrate(root, name string, m *manifest) *crate {
	if f := l.tree.File(root); f == nil || f.Language != language || l.sources[root] != nil {
		return nil
	}
	c := &crate{root: root, name: name, edition: usualEdition, manifest: m, options: options{"test"}}
	if m != nil {
		c.edition, c.options = m.edition(), append(c.options, m.options()...)
	}
	c.options = append(c.options, l.platform...)
	l.crates = append(l.crates, c)
	l.include(&source{path: root, crate: c, module: name, built: true}, path.Dir(root))
	return c
}

// include adds a file to its crate, with the modules that it declares, whose files are in dir.
func (l *layout) include(s *source, dir string) {
	set := func(option string) bool { return slices.Contains(s.crate.options, option) }
	s.outline, s.modules = readOutline(string(l.tree.File(s.path).Text)), map[int32]string{}
	s.built = s.built && s.inner.active(set)
	l.sources[s.path], s.crate.files = s, append(s.crate.files, s)
	for _, m := range s.outline.modules {
		child := &source{crate: s.crate, parent: s, module: s.module, built: s.built && m.attributes.active(set)}
		byName, byPath := dir, path.Dir(s.path)
		for _, block := range m.around() {
			child.built = child.built && block.name != "" && block.attributes.active(set)
			if block.name == "" {
				continue
			}
			byName = path.Join(byName, block.name)
			if block.attributes.path(set) != "" {
				byName = path.Join(byPath, block.attributes.path(set))
			}
			byPath, child.parent, child.module = byName, nil, child.module+"::"+block.name
		}
		child.module, child.lends = child.module+"::"+m.name, m.attributes.has("macro_use")
		below := path.Join(byName, m.name)
		if named := m.attributes.path(set); named != "" {
			child.path = path.Join(byPath, named)
			below = path.Dir(child.path)
		} else if file := below + ".rs"; l.tree.File(file) != nil {
			child.path = file
		} else {
			child.path = below + "/mod.rs"
		}
		if l.tree.File(child.path) == nil {
			continue
		}
		s.modules[m.pos] = child.path
		if known := l.sources[child.path]; known == nil || child.built && !known.built {
			l.include(child, below)
		} else if known.crate != s.crate {
			s.crate.files = append(s.crate.files, known)
		}
	}
}

func (c *crate) findUses(libraries map[string]*crate) {
	m := c.manifest
	if m == nil {
		return
	}
	if own := libraries[m.dir]; own != nil && own != c {
		c.uses = append(c.uses, use{name: own.name, crate: own})
	}
	for _, d := range m.dependencies() {
		u := use{name: crateName(d.key), crate: libraries[d.dir], extra: d.extra}
		if u.crate != nil && d.key == d.pkg {
			u.name = u.crate.name
		}
		if u.crate != c && c.use(u.name) == nil {
			c.uses = append(c.uses, u)
		}
	}
}

func (c *crate) use(name string) *use {
	if i := slices.IndexFunc(c.uses, func(u use) bool { return u.name == name }); i >= 0 {
		return &c.uses[i]
	}
	return nil
}
