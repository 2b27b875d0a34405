package joined

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// inheritance relates a user's types to the providers' types above them: their members to those that
// they replace, and themselves to the constructors that they inherit. Heirs are its types that have bases.
func (f *follower) inheritance(user *Member, heirs []graph.Typing) []graph.Relation {
	found := f.chainedBases(user, heirs)
	crossing := append(f.tiedBases(user), found...)
	for _, r := range crossing {
		f.steps = 0
		if base := f.unalias(&graph.Formula{Op: graph.InstanceOf, Symbol: r.To}).Symbol; base != r.To && f.symbol(base).Kind.IsType() {
			found = append(found, graph.Relation{From: r.From, To: base, Kind: f.kindOfHeir(r.From, base), Confidence: graph.Inferred, Direct: r.Direct})
		}
	}
	var below []graph.Key
	for _, r := range crossing {
		below = append(below, r.From)
	}
	f.load(below...)
	for _, r := range crossing {
		// Rust names the trait of each method, and Go's types go by their method sets.
		if ecosystem := f.file(f.symbol(r.From).File).Ecosystem(); ecosystem != graph.Cargo && ecosystem != graph.GoModules {
			f.steps = 0
			lineage := f.lineage(f.unalias(&graph.Formula{Op: graph.InstanceOf, Symbol: r.To}))
			found = append(append(found, f.replaced(r, lineage)...), f.inherited(r, lineage)...)
		}
	}
	return found
}

// tiedBases returns the relations that a user's graph has from its types to tied ones, with the real symbols for those.
func (f *follower) tiedBases(user *Member) (found []graph.Relation) {
	var tied []graph.Key
	for _, tie := range f.ties.of[user.place] {
		if tie.To != 0 && tie.end.kind != graph.KindMethod {
			tied = append(tied, user.OwnKey(tie.From))
		}
	}
	stored, err := raised(user.raiseRelation)(user.DB.RelationsOfAny(tied))
	f.check(err)
	for _, r := range stored {
		if r.Kind > graph.Implements || f.isOutside(r.From) {
			continue
		}
		for _, tie := range f.ties.from[r.To] {
			if !r.Direct || tie.HoldsAt(positionOf(f.symbol(r.From))) {
				found = append(found, graph.Relation{From: r.From, To: tie.To, Kind: r.Kind, Direct: r.Direct})
			}
		}
	}
	return found
}

// chainedBases returns the relations to the bases that a user's graph has no symbol for, such as one that a wildcard imports.
func (f *follower) chainedBases(user *Member, heirs []graph.Typing) (found []graph.Relation) {
	for _, heir := range heirs {
		for _, formula := range heir.Bases {
			if formula == nil || formula.Op < graph.MemberOf {
				continue
			}
			f.steps = 0
			base := f.meaning(user, formula).symbol
			if base == nil || !base.Kind.IsType() || f.file(base.File).Ecosystem() == graph.GoModules { // to embed is not to extend
				continue
			}
			r := graph.Relation{From: heir.Symbol, To: base.Key, Kind: f.kindOfHeir(heir.Symbol, base.Key), Confidence: graph.Inferred, Direct: true}
			below, err := f.RelationsTo(heir.Symbol)
			f.check(err)
			found = append(found, r)
			for _, lower := range below {
				if lower.Kind != graph.Constructs {
					found = append(found, graph.Relation{From: lower.From, To: r.To, Kind: max(r.Kind, lower.Kind), Confidence: r.Confidence})
				}
			}
		}
	}
	return found
}

func (f *follower) kindOfHeir(heir, base graph.Key) graph.RelationKind {
	if f.symbol(base).Kind == graph.KindInterface && f.symbol(heir).Kind != graph.KindInterface {
		return graph.Implements
	}
	return graph.Extends
}

// replaced returns the overrides that follow from a relation of types, given the lineage of its upper end.
func (f *follower) replaced(r graph.Relation, lineage []value) (found []graph.Relation) {
	for _, own := range f.membersOf(r.From) {
		isDirect := r.Direct
		for i := 0; i < len(lineage) && isOverridable(own); i++ {
			if above := f.overridden(own, f.named(lineage[i].Symbol, own.Name)); above != nil {
				found = append(found, graph.Relation{From: own.Key, To: above.Key, Kind: graph.Overrides, Confidence: graph.Inferred, Direct: isDirect})
				isDirect = false
			}
		}
	}
	return found
}

func isOverridable(s *graph.Symbol) bool {
	return s.Kind != graph.KindConstructor && !s.Kind.IsType() && s.Flags&graph.Static == 0 && !strings.HasPrefix(s.Name, "#")
}

// overridden returns the one of a base's namesakes that a member replaces, or nil.
func (f *follower) overridden(own *graph.Symbol, namesakes []*graph.Symbol) *graph.Symbol {
	namesakes = slices.DeleteFunc(namesakes, func(s *graph.Symbol) bool { return !isOverridable(s) })
	if len(namesakes) > 0 && f.file(own.File).Lang().Overloads {
		mine := f.typing(own.Key)
		namesakes = slices.DeleteFunc(namesakes, func(s *graph.Symbol) bool {
			theirs := f.typing(s.Key).Value
			return s.Kind.Callable() != own.Kind.Callable() || s.Kind == graph.KindField ||
				s.Kind.Callable() && theirs != nil && mine.Value != nil && len(theirs.Of) != len(mine.Value.Of)
		})
		// Kotlin and Java have different names for some types, so the word of the declaration counts for more.
		saysSo := own.Flags&graph.Decorated != 0 || strings.Contains(own.Signature, "override ")
		if isSame := func(s *graph.Symbol) bool { return f.typing(s.Key).Shape == mine.Shape }; slices.ContainsFunc(namesakes, isSame) {
			namesakes = preferring(namesakes, isSame)
		} else if !saysSo && mine.Shape != 0 {
			namesakes = slices.DeleteFunc(namesakes, func(s *graph.Symbol) bool { return f.typing(s.Key).Shape != 0 })
		}
	}
	if len(namesakes) != 1 {
		return nil
	}
	return namesakes[0]
}

// inherited ties a class that has no constructor in its own graph to the nearest ones above it.
func (f *follower) inherited(r graph.Relation, lineage []value) (found []graph.Relation) {
	// Where there are overloads, its header names the constructor, or it has one of its own that is not written.
	if class := f.symbol(r.From); r.Kind != graph.Extends || class.Kind != graph.KindClass || f.file(class.File).Lang().Overloads {
		return nil
	}
	below, err := f.RelationsTo(r.From)
	f.check(err)
	if slices.ContainsFunc(below, func(own graph.Relation) bool { return own.Kind == graph.Constructs }) {
		return nil
	}
	for i := 0; i < len(lineage) && found == nil; i++ {
		for _, constructor := range f.constructorsOf(lineage[i].Symbol) {
			found = append(found, graph.Relation{From: constructor.Key, To: r.From, Kind: graph.Constructs, Confidence: graph.Inferred})
		}
	}
	return found
}
