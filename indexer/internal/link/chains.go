package link

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/spelling"
)

// addChains records the uses that the types of other repositories would explain, and the types
// that explain theirs. It follows all other questions to the resolver, so as to change no answer.
// Final has the key for each provisional one.
func (l *linker) addChains(final []graph.Key) {
	outside := map[graph.Key]bool{}
	for _, o := range l.graph.Occurrences {
		if _, isKnown := outside[o.Symbol]; !isKnown && l.graph.Symbol(o.Symbol).External() {
			home, pkg := l.graph.File(o.File), l.graph.Symbol(o.Symbol).Path[len(graph.ExternalPrefix):]
			outside[o.Symbol] = home.Ecosystem() != "" && pkg != resolve.BuiltinPackage && !home.Lang().IsStandard(pkg) &&
				pkg != home.Lang().Standard.Builtins
			if outside[o.Symbol] {
				l.dependsIn[home.Ecosystem()] = true
			}
		}
	}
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
			f.lacksImport = l.lacksImport(f)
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

// outsideWords returns the open words that may mean a symbol of another repository, whose names are not known here:
// each member, each name with a chain or that may be of its own package, and the keys of a file that imports what was not read.
// One in quotes is left out, since a graph without source must hold no strings.
func (l *linker) outsideWords(f *file) (found []spelling.Found) {
	if !l.dependsIn[f.Ecosystem()] {
		return nil
	}
	for _, w := range f.open {
		_, isChained := slices.BinarySearchFunc(f.lost, w.pos, func(id syntax.ExprID, pos int32) int { return cmp.Compare(f.parsed.Exprs[id].Pos, pos) })
		isQuoted := strings.ContainsAny(f.parsed.Text[max(w.pos-1, 0):w.end], "\"'`")
		mayBeOutside := w.form == graph.FormMember || w.form == graph.FormName && f.parsed.Rules.FlatNamespaces || w.form == graph.FormKey && f.lacksImport
		if !isQuoted && (isChained || mayBeOutside) {
			found = append(found, spelling.Found{Name: f.parsed.Text[w.pos:w.end], Pos: w.pos, Form: f.formInPlace(w)})
		}
	}
	return found
}
