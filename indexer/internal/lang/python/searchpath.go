package python

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// byPath starts the module name of a file that no absolute import leads to.
const byPath = "__repository__"

// A searchPath has pyrefly find the modules that [modules] finds, although it takes one path
// for all of a unit's files. It looks in first, in the standard library, in the folders
// above the importing file, in the installed packages and in last.
type searchPath struct {
	*modules
	imports map[string]map[string][]string // by file, what [modules.importsOf] gives
	holders map[string][]string            // by top-level name, the folders that any file imports it from
	first   []string                       // the folders that hide nothing from any file
	last    []string                       // the other holders
	names   map[string]string              // by file, the module that it is checked as
}

func searchPathOf(tree *repo.Tree, u *unit.Unit) *searchPath {
	return repo.Shared(tree, "python search path of "+u.Sources[0], func(tree *repo.Tree) *searchPath {
		p := &searchPath{
			modules: sharedModules(tree),
			imports: map[string]map[string][]string{}, holders: map[string][]string{}, names: map[string]string{},
		}
		for _, file := range slices.Concat(u.Sources, u.Inputs) {
			if unit.IsSource(tree.File(file), "python", "notebook") {
				p.imports[file] = p.importsOf(file)
			}
		}
		p.order()
		for file := range p.imports {
			p.names[file] = p.nameOf(file)
		}
		return p
	})
}

// order divides the holders between first and last.
func (p *searchPath) order() {
	answers := map[string]map[string][]string{} // by top-level name, the different lists of folders that it leads to
	folders := map[string]bool{}
	for _, imports := range p.imports {
		for top, roots := range imports {
			if answers[top] == nil {
				answers[top] = map[string][]string{}
			}
			answers[top][strings.Join(roots, "\n")] = roots
			for _, root := range roots {
				folders[root] = true
				if !slices.Contains(p.holders[top], root) {
					p.holders[top] = append(p.holders[top], root)
				}
			}
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		if p.hides(folder, answers) {
			p.last = append(p.last, folder)
		} else {
			p.first = append(p.first, folder)
		}
	}
}

// isSplit reports whether a name leads to different folders from different files. Only then are the
// folders above a file searched, which is slow, and takes a package's own celery.py for the library.
func (p *searchPath) isSplit() bool {
	for _, roots := range p.holders {
		if len(roots) > 1 && slices.ContainsFunc(roots, func(root string) bool { return slices.Contains(p.last, root) }) {
			return true
		}
	}
	return false
}

// hides reports whether a folder has a namesake of a module that some file imports from elsewhere.
func (p *searchPath) hides(folder string, answers map[string]map[string][]string) bool {
	for _, f := range p.tree.Under(folder) {
		top := topOf(folder, f.Path)
		if f.Language != "python" || answers[top] == nil {
			continue
		}
		// A folder without __init__.py gives way to any other module.
		if found := p.moduleAt(path.Join(folder, top)); found == "" || isNamespace(found) {
			continue
		}
		for _, roots := range answers[top] {
			if !slices.Contains(roots, folder) {
				return true
			}
		}
	}
	return false
}

// nameOf gives the name under which other files import one, so that it is checked once.
// Otherwise its path serves, from which relative imports find their way too.
func (p *searchPath) nameOf(file string) string {
	stem := strings.TrimSuffix(stemOf(file), "/__init__")
	for _, root := range p.first {
		if inner := strings.TrimPrefix(stem, root+"/"); unit.Within(path.Dir(stem), root) && !strings.Contains(inner, ".") &&
			slices.Contains(p.holders[topOf(root, file)], root) {
			return strings.ReplaceAll(inner, "/", ".")
		}
	}
	return byPath + "." + strings.NewReplacer(".", "%2E", "/", ".").Replace(stem)
}

// stemOf is the same for a module and its stub. A script or a notebook gets one that no module has.
func stemOf(file string) string {
	if ext := path.Ext(file); ext == ".py" || ext == ".pyi" {
		return strings.TrimSuffix(file, ext)
	}
	return file + "."
}

// topOf returns the top-level name of a file that is imported from root.
func topOf(root, file string) string {
	top, _, _ := strings.Cut(strings.TrimPrefix(file, root+"/"), "/")
	return strings.TrimSuffix(top, path.Ext(top))
}
