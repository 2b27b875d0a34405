package python

import (
	"bytes"
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// Indexer indexes Python with pyrefly. It needs no interpreter.
var Indexer = unit.Indexer{
	Toolchain: "python", Find: findUnits, Plan: planJob, Mend: newMender, Divider: &divider, Official: &official, PackageRemedy: packageRemedy,
	DependencyRemedy: "pin them in an up-to-date uv.lock, poetry.lock, pylock.toml or requirements.txt, and index without --no-fetch or `fetch: false`; " +
		"or, as one with no wheel or from git needs, install them in a virtual environment in the tree, and use --runtime host --no-fetch",
}

func findUnits(tree *repo.Tree, settings unit.Settings) []*unit.Unit {
	m := sharedModules(tree)
	var units []*unit.Unit
	for _, u := range unit.Divide("python", unit.Sources(tree, "python", "notebook"), m.projects) {
		if u.Skip == "" {
			units = append(units, splitByPins(tree, u, targetOf(settings))...)
		} else {
			units = append(units, u)
		}
	}
	for _, u := range units {
		if u.Skip == "" && len(units) > 1 {
			u.Inputs = unit.Without(m.reach(u.Sources), u.Sources)
		}
	}
	return units
}

// reach returns files with all that they may import. It takes a top-level
// package whole, since importing one module runs the others' __init__.py.
func (m *modules) reach(files []string) []string {
	taken := map[string]bool{}
	return unit.Reach(files, func(file string) (needs []string) {
		own, _, _ := strings.Cut(m.Name(file), ".")
		stems := []string{path.Join(m.importRoot(file), own)}
		for top, roots := range m.importsOf(file) {
			for _, root := range roots {
				stems = append(stems, path.Join(root, top))
			}
		}
		for _, stem := range stems {
			if taken[stem] {
				continue
			}
			taken[stem] = true
			for _, f := range append([]*repo.File{m.tree.File(stem + ".py"), m.tree.File(stem + ".pyi")}, m.tree.Under(stem)...) {
				if unit.IsSource(f, "python") {
					needs = append(needs, f.Path)
				}
			}
		}
		return needs
	})
}

var importPattern = lazyregexp.New(`(?:^|[;:])\s*(?:from\s+([\pL\pN_]+)[\pL\pN_.]*\s+import\b|import\s+([^#;]+))`)

// importsOf maps the top-level names that a file imports to the folders that
// hold them, which are none for a dependency. It does not parse, so a string may add an entry.
func (m *modules) importsOf(file string) map[string][]string {
	imports := map[string][]string{}
	for line := range bytes.Lines(bytes.ReplaceAll(m.tree.File(file).Text, []byte("\\\n"), []byte(" "))) {
		if !bytes.Contains(line, []byte("import")) {
			continue
		}
		for _, match := range importPattern().FindAllSubmatch(line, -1) {
			for name := range strings.SplitSeq(string(match[1])+string(match[2]), ",") {
				top := strings.TrimSpace(name)
				if end := strings.IndexAny(top, ". \t"); end >= 0 {
					top = top[:end]
				}
				if _, known := imports[top]; !known {
					imports[top] = m.rootsOf(file, top)
				}
			}
		}
	}
	return imports
}
