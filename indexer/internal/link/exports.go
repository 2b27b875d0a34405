package link

import (
	"cmp"
	"path"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/internal/graph"
)

// addExports records the names under which other packages see the repository's symbols.
// It follows the resolver's other work, so as to change no answer.
func (l *linker) addExports() {
	var all []graph.Export
	l.each(func(f *file) {
		// A package that is named as tests are may be one that helps to write them.
		if f.Ecosystem() == "" || f.Flags&graph.Vendored != 0 || f.Flags&graph.TestFile != 0 && path.Base(f.Path) != f.Lang().Loading.FolderFile {
			return
		}
		for _, o := range f.parsed.Steps().Offers(f.parsed) {
			e := graph.Export{Holder: o.Holder.Key, Name: o.Name, Passed: o.Passed, Incidental: o.Incidental}
			if o.Symbol != nil {
				e.Symbol = o.Symbol.Key
			}
			if e.Holder > 0 && e.Name != "" && (e.Symbol > 0 || e.Passed.Name != "" || f.isOutside(e.Passed.Module)) {
				all = append(all, e)
			}
		}
		f.release()
	})
	for name, paths := range l.program.Entries() {
		for _, entry := range paths {
			if f := l.file(entry); f != nil {
				all = append(all, graph.Export{Name: name, Symbol: f.Symbol})
			}
		}
	}
	l.graph.Exports = sortedSet(all, func(a, b graph.Export) int {
		return cmp.Or(cmp.Compare(a.Holder, b.Holder), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Symbol, b.Symbol), compareImports(a.Passed, b.Passed))
	})
}

func compareImports(a, b graph.Import) int {
	return cmp.Or(cmp.Compare(a.Module, b.Module), cmp.Compare(a.Name, b.Name))
}

// isOutside reports whether a dependency that the file uses may be another repository.
func (f *file) isOutside(module string) bool {
	return module != "" && f.Ecosystem() != "" && module != resolve.BuiltinPackage && module != f.Lang().Standard.Builtins && !f.Lang().IsStandard(module)
}
