package python

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/codegraph/indexer/internal/lang/python/locks"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// A distribution is what a project's manifests say of it, as far as that takes no running.
type distribution struct {
	name, version  string
	versionSources []versionSource // of a dynamic version
	modules        []string        // dotted, and perhaps with "*"; none if the build finds them by itself
	discovers      bool            // setuptools looks for its packages, and needs no __init__.py
	requires       []locks.Requirement
}

// A versionSource is a file, or a variable in a file or a module.
type versionSource struct{ file, module, variable string }

const versionVariable = "__version__"

func readDistribution(tree *repo.Tree, dir string) *distribution {
	text := func(name string) []byte {
		if f := tree.File(path.Join(dir, name)); f != nil {
			return f.Manifest()
		}
		return nil
	}
	d := &distribution{}
	d.readPyproject(readTable(text("pyproject.toml")))
	d.readSetupScript(readScript(text("setup.py")))
	d.readSetupConfig(string(text("setup.cfg")))
	pipfile := readTable(text("Pipfile"))
	d.requireTables(pipfile.table("packages"), pipfile.table("dev-packages"))
	d.name = locks.Normalise(d.name)
	return d
}

func (d *distribution) readPyproject(file table) {
	project, tool := file.table("project"), file.table("tool")
	poetry, flit, setuptools, hatch := tool.table("poetry"), tool.table("flit"), tool.table("setuptools"), tool.table("hatch")
	d.name = cmp.Or(project.text("name"), poetry.text("name"), flit.text("metadata.dist-name"), flit.text("metadata.module"))
	d.version = cmp.Or(project.text("version"), poetry.text("version"))

	d.require(slices.Concat(project.texts("dependencies"), project.texts("optional-dependencies"), file.texts("dependency-groups"),
		tool.texts("uv.dev-dependencies"), tool.texts("pdm.dev-dependencies"), flit.texts("metadata.requires")))
	d.requireTables(poetry.table("dependencies"), poetry.table("dev-dependencies"))
	for _, group := range poetry.table("group") {
		d.requireTables(asTable(group).table("dependencies"))
	}
	sources := map[string]graph.Via{}
	for _, name := range slices.Sorted(maps.Keys(tool.table("uv.sources"))) {
		sources[locks.Normalise(name)] = asTable(tool.table("uv.sources")[name]).via()
	}
	for i, r := range d.requires {
		d.requires[i].Via = cmp.Or(sources[r.Name], r.Via)
	}

	d.modules = slices.Concat(setuptools.texts("py-modules"), setuptools.texts("packages.find.include"), flit.texts("module.name"),
		flit.texts("metadata.module"), tool.texts("uv.build-backend.module-name"), tool.texts("maturin.module-name"))
	d.discovers = setuptools.table("packages") != nil || strings.HasPrefix(file.text("build-system.build-backend"), "setuptools")
	if setuptools.table("packages") == nil {
		d.modules = append(d.modules, setuptools.texts("packages")...)
	}
	for _, folder := range slices.Concat(hatch.texts("build.targets.wheel.packages"), hatch.texts("build.packages")) {
		d.modules = append(d.modules, path.Base(folder))
	}
	folders := slices.Concat(hatch.texts("build.targets.wheel.only-include"), tool.texts("pdm.build.includes"))
	packages, _ := poetry["packages"].([]any)
	for _, entry := range packages {
		folders = append(folders, asTable(entry).text("include"))
	}
	for _, folder := range folders {
		folder, _, _ = strings.Cut(strings.TrimPrefix(path.Clean(folder), "src/"), "/*")
		d.modules = append(d.modules, strings.ReplaceAll(strings.TrimSuffix(folder, ".py"), "/", "."))
	}

	d.versionInAttribute(setuptools.text("dynamic.version.attr"))
	for _, file := range slices.Concat(setuptools.texts("dynamic.version.file"), hatch.texts("version.path"), tool.texts("pdm.version.path")) {
		d.versionSources = append(d.versionSources, versionSource{file: file, variable: versionVariable}, versionSource{file: file, variable: "VERSION"})
	}
	if d.version == "" && strings.HasPrefix(file.text("build-system.build-backend"), "flit") {
		d.versionInAttribute(cmp.Or(flit.text("module.name"), flit.text("metadata.module"), strings.ReplaceAll(d.name, "-", "_")) + "." + versionVariable)
	}
}

// versionInAttribute takes such as "acme.about.__version__".
func (d *distribution) versionInAttribute(dotted string) {
	if i := strings.LastIndexByte(dotted, '.'); i > 0 {
		d.versionSources = append(d.versionSources, versionSource{module: dotted[:i], variable: dotted[i+1:]})
	}
}

func (d *distribution) require(lines []string) {
	for _, line := range lines {
		if r, ok := locks.ParseRequirement(line); ok {
			d.requires = append(d.requires, r)
		}
	}
}

// requireTables reads Poetry's and Pipenv's form: by name a range, a table, or a list of those.
func (d *distribution) requireTables(tables ...table) {
	for _, dependencies := range tables {
		delete(dependencies, "python")
		for name, value := range dependencies {
			entries, isList := value.([]any)
			if !isList {
				entries = []any{value}
			}
			for _, entry := range entries {
				wanted, _ := entry.(string)
				d.requires = append(d.requires, locks.Requirement{
					Pin: locks.Pin{Name: locks.Normalise(name)}, Range: cmp.Or(wanted, asTable(entry).text("version")), Via: asTable(entry).via(),
				})
			}
		}
	}
}

// lists reports whether the manifest names a module, something in it, or a namespace around it.
func (d *distribution) lists(module string) bool {
	return slices.ContainsFunc(d.modules, func(listed string) bool {
		if prefix, _, isPattern := strings.Cut(listed, "*"); isPattern {
			return strings.HasPrefix(module+".", prefix) || strings.HasPrefix(prefix, module+".")
		}
		return strings.HasPrefix(module+".", listed+".") || strings.HasPrefix(listed, module+".")
	})
}

// A table is one of TOML. Its methods take dotted keys, and give nothing for a value of another type.
type table map[string]any

func readTable(text []byte) table {
	var t map[string]any
	if toml.Unmarshal(text, &t) != nil {
		return nil
	}
	return t
}

func asTable(value any) table {
	t, _ := value.(map[string]any)
	return t
}

func (t table) get(dotted string) any {
	if key, rest, found := strings.Cut(dotted, "."); found {
		return asTable(t[key]).get(rest)
	}
	return t[dotted]
}

func (t table) table(dotted string) table { return asTable(t.get(dotted)) }

func (t table) text(dotted string) string {
	text, _ := t.get(dotted).(string)
	return text
}

// texts returns a string, those of a list, or those of a table of lists.
func (t table) texts(dotted string) (texts []string) {
	values := []any{t.get(dotted)}
	for _, key := range slices.Sorted(maps.Keys(t.table(dotted))) {
		values = append(values, t.table(dotted)[key])
	}
	for _, value := range values {
		items, _ := value.([]any)
		for _, item := range append([]any{value}, items...) {
			if text, ok := item.(string); ok {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// via reads the source of a dependency.
func (t table) via() graph.Via {
	switch {
	case t["path"] != nil, t["workspace"] == true:
		return graph.ViaPath
	case t["git"] != nil, t["url"] != nil, t["file"] != nil:
		return graph.ViaURL
	}
	return ""
}
