package python

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang/python/locks"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// Packages returns the tree's distributions, and what its manifests and requirements files ask for.
// Modules that no manifest names make a package with no name.
func Packages(tree *repo.Tree, sources []*graph.File) (all graph.Packages) {
	m, pins := sharedModules(tree), pinsOf(tree)
	files := map[string][]string{}
	for _, f := range sources {
		if ext := path.Ext(f.Path); ext == ".py" || ext == ".pyi" {
			project := unit.Nearest(m.projects, path.Dir(f.Path))
			files[project] = append(files[project], f.Path)
		}
	}
	for dir, files := range files {
		d := cmp.Or(m.distributions[dir], &distribution{})
		all.Provided = append(all.Provided, graph.Package{Name: d.name, Version: m.versionOf(dir, d), Root: dir, Modules: m.offered(dir, d, files)})
	}
	for dir, d := range m.distributions {
		all.Required = append(all.Required, pins.requirements(dir, d.requires)...)
	}
	for dir, required := range pins.required {
		all.Required = append(all.Required, pins.requirements(dir, required)...)
	}
	return all
}

// requirements adds to those of a folder the versions of the nearest lock file.
func (all *pins) requirements(dir string, required []locks.Requirement) (found []graph.Requirement) {
	top := dir
	for top != "." && all.locked[top] == nil {
		top = path.Dir(top)
	}
	locked := map[string]string{}
	for _, pin := range targetOf(unit.Settings{}).Choose(all.locked[top]) {
		locked[pin.Name] = pin.Version
	}
	for _, r := range required {
		found = append(found, graph.Requirement{Name: r.Name, Version: r.Range, Via: r.Via, Locked: locked[r.Name], Root: dir})
	}
	return found
}

// notInstalled are the modules beside a manifest that serve only the project itself.
const notInstalled = "setup conftest noxfile tasks fabfile manage hatch_build pdm_build versioneer __main__ " +
	"build dist scripts tools ci bin test tests doc docs example examples benchmarks"

// offered returns the modules that installing a project would give, out of its files: those that its manifest
// lists, else those of its source folders, else its packages, or for want of any its lone files.
func (m *modules) offered(project string, d *distribution, files []string) []string {
	var listed, inSources, beside, lone, elsewhere []string
	var last string
	for _, file := range files {
		root := m.importRoot(file)
		module, isPackage := m.outermost(root, file)
		if root+"/"+module == last {
			continue
		}
		last = root + "/" + module
		top, _, _ := strings.Cut(module, ".")
		switch isNamesake := locks.Normalise(top) == d.name; {
		case module == "", language.Named("python").IsStandard(top):
		case d.lists(module) && (isPackage || slices.Contains(m.roots[project], root)):
			listed = append(listed, module)
		case root != project && slices.Contains(m.roots[project], root):
			inSources = append(inSources, module)
		case !isNamesake && lexical.Among(top, notInstalled):
		case root == project && (isPackage || isNamesake || top != module || d.name == ""):
			beside = append(beside, module)
		case root == project:
			lone = append(lone, module)
		case isPackage:
			elsewhere = append(elsewhere, module)
		}
	}
	for _, modules := range [][]string{listed, inSources, beside, lone} {
		if modules != nil {
			return modules
		}
	}
	return elsewhere
}

// outermost returns the first module on the way from root to a file that is no namespace, which others may share.
func (m *modules) outermost(root, file string) (module string, isPackage bool) {
	parts := strings.Split(strings.TrimPrefix(stemOf(file), root+"/"), "/")
	for i := 1; i < len(parts); i++ {
		init := m.tree.File(m.fileAt(path.Join(root, path.Join(parts[:i]...), "__init__")))
		if init != nil && !bytes.Contains(init.Text, []byte("extend_path(")) && !bytes.Contains(init.Text, []byte("declare_namespace(")) {
			return strings.Join(parts[:i], "."), true
		}
	}
	if parts[len(parts)-1] == "__init__" {
		return "", false
	}
	return strings.Join(parts, "."), false
}

// versionOf reads a dynamic version where the manifest says that it stands.
func (m *modules) versionOf(project string, d *distribution) string {
	for _, source := range d.versionSources {
		file := path.Join(project, source.file)
		for _, root := range m.roots[project] {
			if found := m.moduleAt(path.Join(root, strings.ReplaceAll(source.module, ".", "/"))); source.module != "" && found != "" && !isNamespace(found) {
				file = found
			}
		}
		if version := m.readVersion(file, source.variable); version != "" {
			return version
		}
	}
	return d.version
}

// readVersion returns a file's whole text, or in Python a variable's. It follows one import of the variable.
func (m *modules) readVersion(file, variable string) string {
	f := m.tree.File(file)
	if !f.HasText() {
		return ""
	}
	if f.Language != "python" {
		return strings.TrimSpace(string(f.Text))
	}
	script := readScript(f.Text)
	for line := range strings.Lines(string(f.Text)) {
		if words := strings.Fields(line); len(words) > 3 && words[0] == "from" && strings.Contains(line, variable) && script.variables[variable] == nil {
			if other := m.tree.File(m.Resolve(file, words[1])); other.HasText() {
				script = readScript(other.Text)
			}
			break
		}
	}
	return script.text(script.variables[variable])
}
