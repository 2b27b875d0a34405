package link

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// swept returns an import of each file that one of a file's patterns loads. No indexer knows of them.
func (l *linker) swept(f *file) (uses []use) {
	for i := range f.parsed.Sweeps {
		sweep := &f.parsed.Sweeps[i]
		site := syntax.Expr{Op: syntax.Import, Use: graph.UseImport, Pos: sweep.Pos, End: sweep.End}
		for _, s := range l.program.Swept(f.parsed, sweep) {
			uses = append(uses, use{site: site, symbol: s, confidence: graph.Inferred})
		}
	}
	return uses
}
