package enrich

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// closedFiles says, by key, which files export to the repository alone, and so are no public API.
func closedFiles(g *graph.Graph, p *projects) []bool {
	used, reflected := moduleUses(g)
	closed := make([]bool, len(g.Files)+1)
	for i := range g.Files {
		f := &g.Files[i]
		inner := used[f.Key] && !reflected[f.Key] && p.isPrivate(f) && !p.isEntryFile(f) && !p.isListed(f)
		switch f.Language {
		case "go":
			closed[f.Key] = strings.Contains("/"+f.Path, "/internal/") || isPackageMain(f.Text)
		case "typescript", "javascript":
			closed[f.Key] = inner && !bytes.Contains(f.Text, []byte("export default"))
		case "python":
			closed[f.Key] = inner && path.Base(f.Path) != "__init__.py"
		}
	}
	return closed
}

// moduleUses says, by key, which files another part of the product calls into, and which
// have a user that may pick their exports without naming them. A file that is not called
// into is an entry point, or is loaded by a framework.
func moduleUses(g *graph.Graph) (used, reflected []bool) {
	used, reflected = make([]bool, len(g.Files)+1), make([]bool, len(g.Files)+1)
	reflects := make([]bool, len(g.Files)+1)
	marks := []string{"getattr(", "getmembers(", "globals(", "vars(", "__dict__", "* as ", "import(", "require("}
	for i := range g.Files {
		if f := &g.Files[i]; f.Language == "python" || f.Language == "typescript" || f.Language == "javascript" {
			reflects[f.Key] = slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(f.Text, []byte(mark)) })
		}
	}
	for i := range g.Occurrences {
		o := &g.Occurrences[i]
		s := g.Symbol(o.Symbol)
		reflected[s.File] = reflected[s.File] || reflects[o.File] || reflects[s.File]
		if s.File != o.File && s.Kind == graph.KindFunction && o.Use == graph.UseCall && g.File(o.File).Flags&graph.TestFile == 0 {
			used[s.File] = true
		}
	}
	return used, reflected
}

func isPackageMain(text []byte) bool {
	for line := range bytes.Lines(text) {
		if name, ok := bytes.CutPrefix(line, []byte("package ")); ok {
			return string(name[:nameLength(name)]) == "main"
		}
	}
	return false
}
