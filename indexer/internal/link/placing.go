package link

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sort"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/spill"
	"example.com/codegraph/internal/graph"
)

// A resolved is what the resolver has said of one file. Placing it asks the resolver nothing,
// and writes only to that file.
type resolved struct {
	uses, echoes []use
	implicit     []resolve.Implicit
}

// addUses resolves the files one by one, while the other cores place what has been resolved.
// The resolver cannot be divided: where types depend on each other, what it finds depends on what it was asked first.
func (l *linker) addUses(ctx context.Context) error {
	var placing errgroup.Group
	placing.SetLimit(4 * runtime.GOMAXPROCS(0)) // so that small files need not wait for a large one
	l.each(func(f *file) {
		if ctx.Err() != nil {
			return
		}
		r := l.resolveSites(f)
		l.addLiteralOverrides(f)
		r.implicit = f.parsed.Steps().ImplicitCalls(f.parsed)
		f.release()
		placing.Go(func() error {
			l.place(f, r)
			return nil
		})
	})
	return cmp.Or(placing.Wait(), ctx.Err())
}

// place turns offsets into lines and columns, and notes the words that got no meaning.
func (l *linker) place(f *file, r resolved) {
	slices.SortStableFunc(r.uses, func(a, b use) int { return cmp.Compare(a.site.Pos, b.site.Pos) })
	f.noteWords(r.usesAt)
	if f.document != nil {
		f.document.Occurrences = nil
	}
	table := position.New(f.Text)
	for _, u := range r.echoes {
		if len(r.usesAt(u.site.Pos)) == 0 {
			line, col := table.Place(u.site.Pos)
			f.echoes = append(f.echoes, graph.Spelling{
				Name: u.symbol.Name, File: f.Key, Line: line, Col: col, Within: f.Symbol, Form: graph.FormEcho, Symbol: u.symbol.Key,
			})
		}
	}
	l.placeUses(f, table, r.uses)
	f.placeImplicitCalls(table, r.implicit)
	f.addHandlers(table)
	spill.Move(l.store, &f.occurrences)
	spill.Move(l.store, &f.open)
}

// usesAt returns those with a symbol that start at an offset, once they are sorted.
func (r resolved) usesAt(offset int32) []use {
	from := sort.Search(len(r.uses), func(i int) bool { return r.uses[i].site.Pos >= offset })
	to := from
	for to < len(r.uses) && r.uses[to].site.Pos == offset && r.uses[to].symbol != nil {
		to++
	}
	return r.uses[from:to]
}

func (l *linker) placeUses(f *file, table *position.Table, uses []use) {
	around := f.symbolAround()
	f.occurrences = make([]graph.Occurrence, 0, len(uses))
	for i := range uses {
		u := &uses[i]
		line, col := table.Place(u.site.Pos)
		o := graph.Occurrence{
			Symbol: u.key, Within: around(u.site.Pos), File: f.Key, Line: line, Col: col,
			Use: u.site.Use, Confidence: u.confidence, Exact: u.exact,
		}
		switch {
		case u.symbol == nil:
			f.unresolved = append(f.unresolved,
				graph.Unresolved{Name: f.parsed.NameOf(&u.site), Within: o.Within, File: f.Key, Line: line, Col: col})
			continue
		case u.key == 0:
			continue
		case o.Use == graph.UseExtends && u.ofInterface && resolve.Implements(l.graph.Symbol(o.Within).Kind, graph.KindInterface):
			o.Use = graph.UseImplements
		case o.Use == graph.UseCall:
			o.EndLine, o.EndCol = table.Place(u.site.CallEnd())
		}
		f.occurrences = append(f.occurrences, o)
		if u.naming != nil {
			f.named = append(f.named, named{u.key, o.Position(), u.naming})
		}
	}
}
