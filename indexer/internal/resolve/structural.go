package resolve

import (
	"maps"
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A methodSet is what a type can do, with what it gets by embedding.
type methodSet struct {
	of      *Symbol
	methods map[string]*Symbol
	foreign []*Symbol // embedded types of dependencies, whose methods are not known
	partial bool      // it embeds something that could not be resolved
}

// A NearMatch is a type that implements an interface only if types of dependencies
// in their signatures are aliases.
type NearMatch struct {
	Type, Interface *Symbol
	Unseen          []*Symbol // those types
	Checked         bool      // an indexer that had the dependencies would have said so
}

// addStructural ties each type to the interfaces whose methods it has, in the
// languages where that is enough.
func (h *hierarchy) addStructural() {
	var interfaces []*methodSet
	having := map[string][]*methodSet{}
	preludes := map[*File]bool{}
	for s := range h.symbols {
		if !s.File.Rules.Structural || !s.Kind.IsType() && !s.isInterface() || s.Alias && s.members == nil {
			continue
		}
		if prelude := s.File.lang.prelude; prelude != nil && !preludes[prelude] {
			preludes[prelude] = true
			for i := range prelude.Symbols {
				interfaces = append(interfaces, h.methodSet(&prelude.Symbols[i]))
			}
		}
		set := h.methodSet(s)
		if s.isInterface() {
			interfaces = append(interfaces, set)
			continue
		}
		for name := range set.methods {
			having[name] = append(having[name], set)
		}
	}
	m := matcher{Program: h.Program, shapes: map[*Symbol]*shape{}}
	for _, want := range interfaces {
		for _, set := range rarest(want, having) {
			switch confidence, ok := h.satisfies(&m, set, want); {
			case ok && len(m.unseen) > 0:
				plain := len(m.bound) == 0 && want.of.Holder.Kind == graph.KindFile && set.of.Holder.Kind == graph.KindFile
				h.near = append(h.near, NearMatch{set.of, want.of, slices.Clone(m.unseen), plain && confidence == graph.Precise})
			case ok:
				h.add(Relation{From: set.of, To: want.of, Kind: graph.Implements, Confidence: confidence, Direct: true})
			}
		}
	}
}

// isInterface also holds for a field whose type is an interface with no name.
func (s *Symbol) isInterface() bool {
	if s.Kind == graph.KindField {
		for _, namesakes := range s.members {
			return namesakes[0].Kind == graph.KindMethod
		}
	}
	return s.Kind == graph.KindInterface
}

// rarest returns the types that have the interface's least common method.
func rarest(want *methodSet, having map[string][]*methodSet) (fewest []*methodSet) {
	for i, name := range slices.Sorted(maps.Keys(want.methods)) {
		if i == 0 || len(having[name]) < len(fewest) {
			fewest = having[name]
		}
	}
	return fewest
}

func (h *hierarchy) methodSet(s *Symbol) *methodSet {
	set := &methodSet{of: s, methods: map[string]*Symbol{}}
	seen := map[*Symbol]bool{s: true}
	hidden := map[string]bool{}
	for queue := []*Symbol{s}; len(queue) > 0; queue = queue[1:] { // nearest first
		for name, namesakes := range queue[0].members {
			if m := Narrow(s.File, namesakes, syntax.AnySpace)[0]; !hidden[name] && m.Kind == graph.KindMethod {
				set.methods[name] = m
			}
			hidden[name] = true
		}
		for _, base := range h.basesOf(queue[0]) {
			switch b := h.unalias(base.symbol); {
			case b == nil:
				set.partial = true
			case b.File == nil:
				set.foreign = append(set.foreign, h.unaliasForeign(s.File, b))
			case !seen[b]:
				seen[b] = true
				queue = append(queue, b)
			}
		}
	}
	return set
}

func (p *Program) unalias(s *Symbol) *Symbol {
	for range maxNesting {
		if s == nil || !s.Alias {
			break
		}
		s = p.typeOf(s).symbol
	}
	return s
}

func (h *hierarchy) satisfies(m *matcher, set, want *methodSet) (graph.Confidence, bool) {
	if want.partial {
		return 0, false
	}
	m.bound, m.unseen = m.bound[:0], m.unseen[:0]
	for _, name := range slices.Sorted(maps.Keys(want.methods)) {
		wanted, has := want.methods[name], set.methods[name]
		if has == nil || !m.match(m.shapeOf(wanted), m.shapeOf(has)) {
			return 0, false
		}
		if wanted.Flags&graph.Exported == 0 && wanted.File.Place.Scope != has.File.Place.Scope {
			return 0, false
		}
	}
	precise := set.of.File.Precise && want.of.File.Precise
	for _, foreign := range want.foreign {
		// Only an indexer can tell whether a dependency's interface is met.
		if precise && !h.related(set.of, foreign) && !slices.Contains(set.foreign, foreign) {
			return 0, false
		}
	}
	if precise {
		return graph.Precise, true
	}
	return graph.Inferred, true
}
