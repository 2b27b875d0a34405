package link

import "example.com/codegraph/indexer/internal/syntax"

// pairPrototypes gives a forward declaration and its definition one identity
// where an indexer gave them one symbol, however differently they are written.
func (l *linker) pairPrototypes() {
	groups, forward := map[*global][]*syntax.Decl{}, map[*global]int{}
	l.each(func(f *file) {
		for i := range f.parsed.Decls {
			d := &f.parsed.Decls[i]
			if d.Identity == "" || !d.Kind.Callable() {
				continue
			}
			for _, o := range f.at(d.Pos) {
				if g := l.global(f, o); g != nil && o.Definition {
					groups[g] = append(groups[g], d)
					if d.Forward {
						forward[g]++
					}
					break
				}
			}
		}
	})
	for g, n := range forward {
		if n == len(groups[g]) {
			continue // the definition is in code that the indexer did not see
		}
		for _, d := range groups[g] {
			d.Identity = g.name
		}
	}
}
