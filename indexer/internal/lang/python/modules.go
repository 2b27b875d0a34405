package python

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/language"
)

// modules finds the file that an import names, as it would be found with the
// repository's projects installed. It is safe for concurrent use.
type modules struct {
	tree      *repo.Tree
	folders   map[string]bool     // those with Python source at any depth
	projects  map[string]bool     // those with a manifest
	roots     map[string][]string // the folders that a project's modules are imported from
	installed map[string][]string // by top-level name, the roots that offer it to other projects
	added     map[string][]string // by file, the folders that it puts on sys.path

	distributions map[string]*distribution // by project
	namespaces    map[string]bool          // the folders beside a manifest that it installs, although they have no __init__.py
}

func sharedModules(tree *repo.Tree) *modules { return repo.Shared(tree, "python modules", newModules) }

// newModules reads the layout of the tree's Python projects.
func newModules(tree *repo.Tree) *modules {
	m := &modules{
		tree:      tree,
		folders:   map[string]bool{},
		projects:  map[string]bool{},
		roots:     map[string][]string{},
		installed: map[string][]string{},
		added:     map[string][]string{},

		distributions: map[string]*distribution{},
		namespaces:    map[string]bool{},
	}
	m.readProjects()
	for _, f := range tree.Files {
		m.readAdded(f)
	}
	return m
}

// Resolve returns the path of the module that dotted names in fromFile: a file,
// a folder with a final "/" for a namespace package, or "" if it is not in the
// repository. Leading dots make the import relative.
func (m *modules) Resolve(fromFile, dotted string) string {
	name := strings.TrimLeft(dotted, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(dotted) - len(name); dots > 0 {
		dir := path.Join(path.Dir(fromFile), strings.Repeat("../", dots-1))
		if name == "" {
			return m.packageAt(dir)
		}
		return m.moduleAt(path.Join(dir, relative))
	}
	top, _, _ := strings.Cut(name, ".")
	namespace := ""
	for _, root := range m.rootsOf(fromFile, top) {
		switch found := m.moduleAt(path.Join(root, relative)); {
		case found != "" && !isNamespace(found):
			return found
		case namespace == "":
			namespace = found
		}
	}
	return namespace
}

// Name returns the dotted name under which file is imported.
func (m *modules) Name(file string) string {
	name := strings.TrimSuffix(file, path.Ext(file))
	name = strings.TrimPrefix(name, m.importRoot(file)+"/")
	return strings.ReplaceAll(strings.TrimSuffix(name, "/__init__"), "/", ".")
}

// importRoot returns the folder that file's name starts from.
func (m *modules) importRoot(file string) string {
	if project := unit.Nearest(m.projects, path.Dir(file)); m.namespaces[path.Join(project, topOf(project, file))] {
		return project
	}
	return m.nearestRoot(file)
}

// nearestRoot returns a project's source root, else the folder above a file's outermost package, else its own.
func (m *modules) nearestRoot(file string) string {
	dir := path.Dir(file)
	project := unit.Nearest(m.projects, dir)
	for _, root := range m.roots[project] {
		if root != project && unit.Within(dir, root) {
			return root
		}
	}
	root := dir
	for ; dir != "." && (dir != project || m.isPackage(dir)); dir = path.Dir(dir) {
		if m.isPackage(dir) {
			root = path.Dir(dir)
		}
	}
	return root
}

// rootsOf returns the folder in which fromFile finds a top-level name, or the
// several that hold the portions of a namespace package.
func (m *modules) rootsOf(fromFile, top string) []string {
	if top == "" {
		return nil
	}
	var portions []string
	for _, root := range m.searchPath(fromFile, top) {
		switch found := m.moduleAt(path.Join(root, top)); {
		case found == "", found == fromFile && path.Base(found) != "__init__.py":
			// In celery.py, `import celery` means the library.
		case !isNamespace(found):
			return []string{root}
		case !language.Named("python").IsStandard(top) && !slices.Contains(portions, root):
			portions = append(portions, root)
		}
	}
	return portions
}

// searchPath stands in for sys.path, which depends on how a file is run: as a
// script, by pytest, or installed. Nearer folders come first.
func (m *modules) searchPath(fromFile, top string) []string {
	start := m.nearestRoot(fromFile)
	if language.Named("python").IsStandard(top) {
		// Only a script's own folder is sure to come before the standard library.
		if start == path.Dir(fromFile) && m.projects[start] {
			return []string{start}
		}
		return nil
	}
	var folders []string
	for dir := start; ; dir = path.Dir(dir) {
		if dir == start || !m.isPackage(dir) {
			folders = append(folders, dir)
		}
		folders = append(folders, m.roots[dir]...)
		if dir == "." {
			break
		}
	}
	// Two projects that offer one name leave no way to choose, unless they share a namespace.
	others := m.installed[top]
	if len(others) == 1 || !slices.ContainsFunc(others, func(root string) bool { return !isNamespace(m.moduleAt(path.Join(root, top))) }) {
		folders = append(folders, others...)
	}
	if dir := path.Dir(fromFile); !m.isPackage(dir) {
		folders = append(folders, dir)
	}
	return append(folders, m.addedFor(fromFile)...)
}

// moduleAt finds the module at a path without an extension.
func (m *modules) moduleAt(stem string) string {
	pkg := m.packageAt(stem)
	if pkg == "" || isNamespace(pkg) {
		if file := m.fileAt(stem); file != "" {
			return file
		}
	}
	return pkg
}

func (m *modules) packageAt(dir string) string {
	if !m.folders[dir] {
		return ""
	}
	if file := m.fileAt(path.Join(dir, "__init__")); file != "" {
		return file
	}
	return dir + "/"
}

// fileAt prefers the code to its stub.
func (m *modules) fileAt(stem string) string {
	for _, ext := range []string{".py", ".pyi"} {
		if m.tree.File(stem+ext) != nil {
			return stem + ext
		}
	}
	return ""
}

func (m *modules) isPackage(dir string) bool { return m.fileAt(path.Join(dir, "__init__")) != "" }

func isNamespace(module string) bool { return strings.HasSuffix(module, "/") }
