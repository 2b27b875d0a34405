package link

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
)

// noteOutside finds the dependencies that other repositories may provide, and returns their symbols.
func (l *linker) noteOutside() map[graph.Key]bool {
	symbols, judgedIn := map[graph.Key]bool{}, map[graph.Key]graph.FileKey{} // one id can serve several ecosystems
	for _, o := range l.graph.Occurrences {
		s := l.graph.Symbol(o.Symbol)
		if !s.External() || judgedIn[s.Key] == o.File {
			continue
		}
		judgedIn[s.Key] = o.File
		home, pkg := l.graph.File(o.File), s.Path[len(graph.ExternalPrefix):]
		if home.Ecosystem() != "" && pkg != resolve.BuiltinPackage && pkg != home.Lang().Standard.Builtins && !home.Lang().IsStandard(pkg) {
			symbols[s.Key], l.dependsIn[home.Ecosystem()], l.outside[pkg] = true, true, true
		}
	}
	return symbols
}

// outsideWords returns the open words that may mean a symbol of another repository, whose names are not known here:
// each member and key, and each name with a chain or that may be of its own package.
func (l *linker) outsideWords(f *file) (found []spelling.Found) {
	if !l.dependsIn[f.Ecosystem()] {
		return nil
	}
	for _, w := range f.open {
		_, isChained := slices.BinarySearchFunc(f.lost, w.pos, func(id syntax.ExprID, pos int32) int { return cmp.Compare(f.parsed.Exprs[id].Pos, pos) })
		mayBeOutside := w.form == graph.FormMember || w.form == graph.FormKey || w.form == graph.FormName && f.parsed.Rules.FlatNamespaces
		if !isChained && !mayBeOutside {
			continue
		}
		name := f.parsed.Text[w.pos:w.end]
		if isQuoted := strings.ContainsAny(f.parsed.Text[max(w.pos-1, 0):w.end], "\"'`"); !isQuoted || !l.NoStrings {
			found = append(found, spelling.Found{Name: strings.Trim(name, "\"'`"), Pos: w.pos, Form: f.formInPlace(w)})
		}
	}
	return found
}
