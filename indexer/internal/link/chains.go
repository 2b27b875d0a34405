package link

import (
	"cmp"
	"slices"

	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// addChains records the uses that the types of other repositories would explain, and the types
// that explain theirs. It follows all other questions to the resolver, so as to change no answer.
// Final has the key for each provisional one.
func (l *linker) addChains(final []graph.Key) {
	outside := l.noteOutside()
	key := func(s *resolve.Symbol) graph.Key {
		if s.Key < 0 {
			return final[-s.Key-1]
		}
		return s.Key
	}
	tracer := &resolve.Tracer{Program: l.program, Key: key, IsOutside: func(s *resolve.Symbol) bool { return outside[key(s)] }}
	l.each(func(f *file) {
		if f.Ecosystem() != "" {
			l.addChainsOf(f, tracer)
			l.addTypings(f, tracer)
			tracer.Forget()
			f.release()
		} else {
			f.lost = nil
		}
	})
	slices.SortFunc(l.graph.Typings, func(a, b graph.Typing) int { return cmp.Compare(a.Symbol, b.Symbol) })
}

func (l *linker) addChainsOf(f *file, tracer *resolve.Tracer) {
	exprs := f.parsed.Exprs
	lost := sortedSet(f.lost, func(a, b syntax.ExprID) int { return cmp.Compare(exprs[a].Pos, exprs[b].Pos) })
	f.lost = slices.DeleteFunc(lost, func(id syntax.ExprID) bool { return !l.dependsIn[f.Ecosystem()] || tracer.Chain(f.parsed, id) == nil })
	if len(f.lost) == 0 {
		return
	}
	table, around := position.New(f.Text), f.symbolAround()
	for _, id := range f.lost {
		e := &exprs[id]
		o := graph.Occurrence{Within: around(e.Pos), File: f.Key, Use: e.Use, Confidence: graph.Inferred, Exact: l.program.IsExact(f.parsed, e)}
		o.Line, o.Col = table.Place(e.Pos)
		o.Indirect = f.parsed.CallsVariable(e)
		if o.Use == graph.UseCall {
			o.EndLine, o.EndCol = table.Place(e.CallEnd())
		}
		l.graph.Chains = append(l.graph.Chains, graph.Chain{Occurrence: o, Formula: tracer.Chain(f.parsed, id)})
	}
}

// addTypings keeps those of the symbols that another repository can reach, and of the types
// and methods that may take the place of another repository's.
func (l *linker) addTypings(f *file, tracer *resolve.Tracer) {
	for i := 1; i < len(f.parsed.Symbols); i++ {
		s := &f.parsed.Symbols[i]
		if s.IsPart() || f.defined[s] != nil || s.Kind == graph.KindTest {
			continue
		}
		isSealed := s.Flags&graph.Exported == 0 && f.Lang().Visibility == language.ByCapital
		isReachable := f.Flags&graph.TestFile == 0 && (s.Member || s.Holder.Kind == graph.KindFile || s.Holder.Kind == graph.KindModule)
		if s.Kind.IsType() || !isSealed && (isReachable || s.Kind == graph.KindMethod) {
			if typing, isKnown := tracer.Typing(s); isKnown {
				l.graph.Typings = append(l.graph.Typings, typing)
			}
		}
	}
}
