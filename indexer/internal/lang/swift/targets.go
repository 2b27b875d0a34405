package swift

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// A target is the files that compile to one module. A file can be in several.
type target struct {
	module  string
	files   []string // sorted, and never none
	folder  string   // that holds them all
	imports []string // sorted
	defines []string
	depends []*target // those that its project names
	tools   string    // the package's swift-tools-version, if this is its manifest or a plugin
}

// targets are those of one tree. Each source is in one, or excluded.
type targets struct {
	tree     *repo.Tree
	list     []*target
	of       map[string]*target  // by file, the first
	imports  map[string][]string // by file
	excluded map[string]bool
}

// findTargets asks the packages, then Xcode's projects, and goes by folders for what is left.
func findTargets(tree *repo.Tree) *targets {
	all := &targets{tree: tree, of: map[string]*target{}, imports: map[string][]string{}, excluded: map[string]bool{}}
	var files []string
	for _, f := range unit.Sources(tree, "swift") {
		files, all.imports[f.Path] = append(files, f.Path), importsIn(f.Text)
	}
	for _, add := range []func([]string){all.addPackages, all.addProjects, all.addFolders} {
		add(files)
		files = unit.Select(files, func(file string) bool { return all.of[file] == nil && !all.excluded[file] })
	}
	return all
}

// add completes a target that has its name and files, unless it has no file.
func (all *targets) add(t *target) {
	if len(t.files) == 0 {
		return
	}
	slices.Sort(t.files)
	t.files = slices.Compact(t.files)
	t.module, t.folder = moduleName(t.module), folderOf(t.files)
	for _, file := range t.files {
		all.of[file] = cmp.Or(all.of[file], t)
		t.imports = append(t.imports, all.imports[file]...)
	}
	slices.Sort(t.imports)
	t.imports = slices.Compact(t.imports)
	all.list = append(all.list, t)
}

var importLine = lazyregexp.New(`(?:^|;)[ \t]*(?:@\w+(?:\([^)\n]*\))?\s+|(?:public|package|internal|fileprivate|private)\s+)*` +
	`import\s+(?:(?:typealias|struct|class|enum|protocol|let|var|func)\s+)?([\pL\pN_]+)`)

func importsIn(text []byte) (modules []string) {
	for line := range bytes.Lines(text) {
		if bytes.Contains(line, []byte("import")) {
			for _, match := range importLine().FindAllSubmatch(line, -1) {
				modules = append(modules, string(match[1]))
			}
		}
	}
	return modules
}

// opens reports whether a file imports a module with @testable.
func (all *targets) opens(file, module string) bool {
	return bytes.Contains(all.tree.File(file).Text, []byte("@testable import "+module))
}

// nearest returns the one of some namesakes that t depends on, else the outermost of those that share the most folders with it, or nil.
func (t *target) nearest(namesakes []*target) *target {
	if len(namesakes) == 0 {
		return nil
	}
	if i := slices.IndexFunc(namesakes, func(other *target) bool { return slices.Contains(t.depends, other) }); i >= 0 {
		return namesakes[i]
	}
	shared := func(other *target) int { return len(strings.TrimPrefix(unit.Common(t.folder, other.folder), ".")) }
	return slices.MaxFunc(namesakes, func(a, b *target) int {
		return cmp.Or(shared(a)-shared(b), strings.Count(b.folder, "/")-strings.Count(a.folder, "/"))
	})
}

// moduleName makes an identifier of a target's name, as SwiftPM and Xcode do.
func moduleName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
	if name == "" || name == "Swift" || unicode.IsDigit(rune(name[0])) {
		return "_" + name
	}
	return name
}

func folderOf(files []string) string {
	folder := path.Dir(files[0])
	for _, file := range files {
		folder = unit.Common(folder, path.Dir(file))
	}
	return folder
}

var identifier = lazyregexp.New(`^[A-Za-z_]\w*$`)

// builds returns what names a file's target, and then those that it imports.
func (all *targets) builds() func(file, _ string) []string {
	ordered, needs := inOrder(all.list)
	names := map[*target][]string{}
	for i, t := range ordered {
		names[t] = []string{strconv.Itoa(i)}
		for _, needed := range slices.Backward(needs[i]) {
			names[t] = append(names[t], strconv.Itoa(needed))
		}
	}
	return func(file, _ string) []string { return names[all.of[file]] }
}
