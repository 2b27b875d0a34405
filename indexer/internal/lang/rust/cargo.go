package rust

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

const manifestName = "Cargo.toml"

// A manifest is a Cargo.toml. cg reads it by itself: cargo would fail without
// the dependencies, and runs the programs that the repository's settings name.
type manifest struct {
	dependencyTables

	Package *struct {
		Name    string
		Version any // a string, or a table that defers to the workspace
		Edition any // a year, or such a table
		Build   any // a path, or whether there is a script
	}
	Workspace *struct {
		Package      struct{ Edition, Version string }
		Dependencies map[string]any
	}
	Lib                       target
	Bin, Test, Example, Bench []target
	Features                  map[string][]string
	Target                    map[string]dependencyTables
	Patch                     map[string]map[string]any

	dir       string
	workspace *manifest // itself, if it is in none
}

type dependencyTables struct {
	Dependencies map[string]any
	Development  map[string]any `toml:"dev-dependencies"`
	Building     map[string]any `toml:"build-dependencies"`
}

type target struct {
	Name, Path string
	ProcMacro  bool `toml:"proc-macro"`
}

// readManifests returns the tree's manifests by folder.
func readManifests(tree *repo.Tree) map[string]*manifest {
	all := map[string]*manifest{}
	for _, f := range tree.Files {
		if path.Base(f.Path) == manifestName {
			m := &manifest{dir: path.Dir(f.Path)}
			_ = toml.Unmarshal(f.Manifest(), m) // what a damaged one does not say is guessed
			all[m.dir] = m
		}
	}
	for dir, m := range all {
		for dir != "." && (all[dir] == nil || all[dir].Workspace == nil) {
			dir = path.Dir(dir)
		}
		m.workspace = all[dir]
		if m.workspace == nil || m.workspace.Workspace == nil {
			m.workspace = m
		}
	}
	return all
}

func (m *manifest) edition() string {
	if _, inherited := m.Package.Edition.(map[string]any); inherited && m.workspace.Workspace != nil {
		return cmp.Or(m.workspace.Workspace.Package.Edition, usualEdition)
	}
	year, _ := m.Package.Edition.(string)
	return cmp.Or(year, "2015")
}

func (m *manifest) version() string {
	if _, inherited := m.Package.Version.(map[string]any); inherited && m.workspace.Workspace != nil {
		return m.workspace.Workspace.Package.Version
	}
	version, _ := m.Package.Version.(string)
	return version
}

func (m *manifest) libraryName() string { return crateName(cmp.Or(m.Lib.Name, m.Package.Name)) }

func crateName(pkg string) string { return strings.ReplaceAll(pkg, "-", "_") }

func (m *manifest) library() string { return path.Join(m.dir, cmp.Or(m.Lib.Path, "src/lib.rs")) }

func (m *manifest) buildScript() string {
	script, _ := m.Package.Build.(string)
	return path.Join(m.dir, cmp.Or(script, "build.rs"))
}

// programs returns the files that may be the roots of its other targets: those
// that it names, then those that cargo would find.
func (m *manifest) programs(tree *repo.Tree) []string {
	var roots []string
	for _, t := range slices.Concat(m.Bin, m.Test, m.Example, m.Bench) {
		roots = append(roots, path.Join(m.dir, t.Path))
	}
	roots = append(roots, path.Join(m.dir, "src/main.rs"))
	for _, folder := range []string{"src/bin", "tests", "examples", "benches"} {
		dir := path.Join(m.dir, folder)
		for _, f := range tree.Under(dir) {
			if in := path.Dir(f.Path); in == dir || path.Dir(in) == dir && path.Base(f.Path) == "main.rs" {
				roots = append(roots, f.Path)
			}
		}
	}
	return append(roots, m.buildScript())
}

// A dependency is one entry of a manifest's tables.
type dependency struct {
	key, pkg string
	dir      string // where it is, if the manifests say
	version  string
	via      graph.Via
	optional bool
	extra    bool // it is only for tests or for the build script
}

// dependencies lists those of every platform.
func (m *manifest) dependencies() (all []dependency) {
	platforms := []dependencyTables{m.dependencyTables}
	for _, name := range slices.Sorted(maps.Keys(m.Target)) {
		platforms = append(platforms, m.Target[name])
	}
	for _, tables := range platforms {
		for i, table := range []map[string]any{tables.Dependencies, tables.Development, tables.Building} {
			for _, key := range slices.Sorted(maps.Keys(table)) {
				d := m.dependency(key, table[key])
				d.extra = i > 0
				all = append(all, d)
			}
		}
	}
	return all
}

func (m *manifest) dependency(key string, entry any) dependency {
	fields, _ := entry.(map[string]any)
	d, from, root := dependency{key: key, optional: fields["optional"] == true}, m.dir, m.workspace
	if fields["workspace"] == true && root.Workspace != nil {
		entry, from = root.Workspace.Dependencies[key], root.dir
		fields, _ = entry.(map[string]any)
	}
	if fields != nil {
		entry = fields["version"]
	}
	d.version, _ = entry.(string)
	d.pkg, _ = fields["package"].(string)
	d.pkg = cmp.Or(d.pkg, key)
	for _, source := range slices.Sorted(maps.Keys(root.Patch)) {
		if patch, ok := root.Patch[source][d.pkg].(map[string]any); ok && fields["path"] == nil {
			fields, from = patch, root.dir
		}
	}
	switch dir, isLocal := fields["path"].(string); {
	case isLocal:
		d.dir, d.via = path.Join(from, dir), graph.ViaPath
	case fields["git"] != nil:
		d.via = graph.ViaURL
	case d.version == "": // it is that of a workspace elsewhere
		d.via = graph.ViaBuild
	}
	return d
}

// options turns every feature on, which leaves the least code unread.
func (m *manifest) options() (all options) {
	for name := range m.Features {
		all = append(all, option("feature", name))
	}
	for _, d := range m.dependencies() {
		if d.optional {
			all = append(all, option("feature", d.key))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}
