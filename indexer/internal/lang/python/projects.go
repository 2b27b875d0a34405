package python

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/internal/language/lexical"
)

func (m *modules) readProjects() {
	for _, f := range m.tree.Files {
		dir := path.Dir(f.Path)
		switch path.Base(f.Path) {
		case "pyproject.toml", "setup.py", "setup.cfg", "Pipfile":
			// A package may well have a module called setup.
			if path.Ext(f.Path) != ".py" || !m.isPackage(dir) {
				m.projects[dir] = true
			}
		}
		for ; f.Language == "python" && !m.folders[dir]; dir = path.Dir(dir) {
			m.folders[dir] = true
		}
	}
	m.roots["."] = m.sourceRoots(".")
	for _, project := range slices.Sorted(maps.Keys(m.projects)) {
		m.roots[project], m.distributions[project] = m.sourceRoots(project), readDistribution(m.tree, project)
		m.findNamespaces(project)
		if !unit.IsTestData(project) {
			for _, root := range m.roots[project] {
				m.install(root)
			}
		}
	}
}

// findNamespaces takes a folder such as acme where the manifest lists it, where the distribution is
// named after it or after acme/units, or where setuptools would find nothing else.
func (m *modules) findNamespaces(project string) {
	d := m.distributions[project]
	names := slices.Clone(d.modules)
	if top, rest, _ := strings.Cut(d.name, "-"); m.moduleAt(path.Join(project, top, strings.ReplaceAll(rest, "-", "_"))) != "" {
		names = append(names, top)
	}
	if d.discovers && len(d.modules) == 0 {
		names = append(names, m.onlyFolder(project))
	}
	for _, name := range names {
		top, _, _ := strings.Cut(strings.TrimSuffix(name, "*"), ".")
		dir := path.Join(project, top)
		if m.folders[dir] && !m.isPackage(dir) && !slices.Contains(m.roots[project], dir) && !m.isPackage(path.Join(dir, top)) {
			m.namespaces[dir] = true
		}
	}
}

// onlyFolder returns the name of a project's one folder of code that could be installed, or "".
func (m *modules) onlyFolder(project string) (only string) {
	for _, f := range m.tree.Under(project) {
		top := topOf(project, f.Path)
		if top == only || !m.folders[path.Join(project, top)] || lexical.Among(top, notInstalled) {
			continue
		}
		if only != "" {
			return ""
		}
		only = top
	}
	return only
}

// install offers the modules in root to the other projects.
func (m *modules) install(root string) {
	for _, f := range m.tree.Under(root) {
		if f.Language != "python" {
			continue
		}
		if top := topOf(root, f.Path); !slices.Contains(m.installed[top], root) {
			m.installed[top] = append(m.installed[top], root)
		}
	}
}

// rootSetting matches the settings of setuptools, Poetry, PDM, maturin, pytest,
// mypy, Pyright and pyrefly that name source folders. They are spread over TOML, INI,
// JSON and Python, and setup.py must not be run, so they are read as text.
var rootSetting = lazyregexp.New(`\b(?:where|from|package[-_]dir|python-source|pythonpath|mypy_path|extraPaths|search[-_]path)"?[ \t]*[=:]\s*(\[[^\]]*\]|\{[^}]*\}|.*)`)

// sourceRoots returns the folders that a project's modules are imported from, its own last.
func (m *modules) sourceRoots(project string) []string {
	var names []string
	for _, manifest := range []string{"pyproject.toml", "setup.cfg", "setup.py", "pytest.ini", "tox.ini", "mypy.ini", "pyrightconfig.json", "pyrefly.toml"} {
		if f := m.tree.File(path.Join(project, manifest)); f != nil {
			for _, match := range rootSetting().FindAllSubmatch(f.Text, -1) {
				names = append(names, strings.FieldsFunc(string(match[1]), func(r rune) bool {
					return strings.ContainsRune("[]{}\"',:= \t\n", r)
				})...)
			}
		}
	}
	var roots []string
	for _, name := range append(names, "src") {
		if dir := path.Join(project, name); dir != project && m.folders[dir] && !m.isPackage(dir) && !slices.Contains(roots, dir) {
			roots = append(roots, dir)
		}
	}
	// A stray src/__init__.py does not stop a project from being installed from src.
	if src := path.Join(project, "src"); m.isPackage(src) && slices.Contains(names, "src") {
		return append(roots, project, src)
	}
	return append(roots, project)
}
