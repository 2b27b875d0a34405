package resolve

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A Relation is a [graph.Relation] between symbols that have no keys yet.
type Relation struct {
	From, To   *Symbol
	Kind       graph.RelationKind
	Confidence graph.Confidence
	Direct     bool
}

// A NearMatch is a type that implements an interface only if types of dependencies
// in their signatures are aliases, or if those that they embed have the right methods.
type NearMatch struct {
	Type, Interface *Symbol
	Unseen          []*Symbol // those types
	Checked         bool      // an indexer that had the dependencies would have said so
}

// A Hierarchy collects relations, each pair once, in a fixed order.
type Hierarchy struct {
	*Program
	all   []Relation
	index map[[2]*Symbol]int
	above map[*Symbol][]int
	Near  []NearMatch
}

// Relations returns what extends, implements, overrides and constructs what,
// transitively closed. The stated ones come from indexers, which alone know the
// insides of dependencies. It also returns the pairs that it could not decide.
func (p *Program) Relations(stated []Relation) ([]Relation, []NearMatch) {
	h := &Hierarchy{Program: p, index: map[[2]*Symbol]int{}, above: map[*Symbol][]int{}}
	for s := range p.Symbols {
		h.addDeclared(s)
	}
	for _, s := range p.extended {
		h.addDeclared(s)
	}
	for _, r := range stated {
		h.Add(r)
	}
	for _, l := range p.languages {
		l.steps.Relate(h, l.indexed)
	}
	h.close()
	for _, r := range slices.Clone(h.all) {
		if r.Kind != graph.Overrides && !p.stopped.Load() {
			h.addOverrides(r)
		}
	}
	for s := range p.Symbols {
		h.addVia(s)
	}
	h.close()
	for s := range p.Symbols {
		if s.Kind == graph.KindClass || s.Kind == graph.KindStruct {
			h.addConstructors(s)
		}
	}
	return h.all, slices.DeleteFunc(h.Near, func(n NearMatch) bool { return h.Related(n.Type, n.Interface) })
}

// NoteImplements keeps for [TypeSteps.Relate] what the indexer of a file said of two types.
func (f *File) NoteImplements(below, above *Symbol) {
	f.lang.indexed = append(f.lang.indexed, Relation{From: below, To: above, Kind: graph.Implements, Direct: true})
}

// Symbols yields each symbol of the repository once.
func (p *Program) Symbols(yield func(*Symbol) bool) {
	for _, f := range p.Files {
		for i := range f.Symbols {
			if s := &f.Symbols[i]; !s.IsPart() && !yield(s) {
				return
			}
		}
	}
}

// Add adds a relation, or strengthens the one that the pair has.
func (h *Hierarchy) Add(r Relation) {
	pair := [2]*Symbol{r.From, r.To}
	if i, ok := h.index[pair]; ok {
		h.all[i].Confidence = min(h.all[i].Confidence, r.Confidence)
		h.all[i].Direct = h.all[i].Direct || r.Direct
	} else if r.From != r.To {
		h.index[pair] = len(h.all)
		h.above[r.From] = append(h.above[r.From], len(h.all))
		h.all = append(h.all, r)
	}
}

// Above yields what a symbol is related to so far, nearest first.
func (h *Hierarchy) Above(s *Symbol) iter.Seq[Relation] {
	return func(yield func(Relation) bool) {
		for _, i := range h.above[s] {
			if !yield(h.all[i]) {
				return
			}
		}
	}
}

// Related reports whether there is a relation from one symbol to another so far.
func (h *Hierarchy) Related(from, to *Symbol) bool {
	_, ok := h.index[[2]*Symbol{from, to}]
	return ok
}

// addDeclared adds the bases that a declaration names.
func (h *Hierarchy) addDeclared(s *Symbol) {
	for i, base := range h.Bases(s) {
		f := s.BaseExprs[i].File
		head := f.Head(s.BaseExprs[i].ID)
		if base.Symbol == nil || head == 0 || f.Exprs[head].Flags&syntax.Embedded != 0 {
			continue
		}
		r := Relation{From: s, To: base.Symbol, Kind: graph.Implements, Confidence: graph.Inferred, Direct: true}
		if f.Exprs[head].Use != graph.UseImplements && s.Kind.IsType() && !Implements(s.Kind, base.Symbol.Kind) {
			r.Kind = graph.Extends
		}
		if h.precise(f, head) != nil {
			r.Confidence = graph.Precise
		}
		h.Add(r)
	}
}

// Implements reports whether a type that names another as its base implements
// it, in a language that writes that as it writes extending.
func Implements(kind, base graph.Kind) bool {
	return base == graph.KindInterface && kind != graph.KindInterface && kind != graph.KindField
}

// close adds what follows from two relations in a row. The list is its own queue:
//
//  1. Puppy extends Dog     precise
//  2. Dog implements Pet    inferred
//  3. Pet extends Named     precise
//  4. Puppy implements Pet  inferred, from 1 and 2
//  5. Dog implements Named  inferred, from 2 and 3
//  6. Puppy implements Named, from 4 and 3
//
// A chain is as sure as its weakest link, and extends only if every link does.
func (h *Hierarchy) close() {
	for i := 0; i < len(h.all) && !h.stopped.Load(); i++ { // it grows
		r := h.all[i]
		for next := range h.Above(r.To) {
			h.Add(Relation{From: r.From, To: next.To, Kind: max(r.Kind, next.Kind), Confidence: max(r.Confidence, next.Confidence)})
		}
	}
}

// addOverrides ties each member of a base to the one that the type has in its place.
func (h *Hierarchy) addOverrides(r Relation) {
	if r.To.File == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(r.To.Members)) {
		own := r.From.Members[name]
		if r.From.File == nil && own == nil {
			if r.From.BaseExprs != nil { // the repository gave it the base, and declares what it overrides
				continue
			}
			// An indexer found that a dependency's type implements the interface, so it has every member.
			own = []*Symbol{h.External(r.From.Package, r.From.Qualified+"."+name, graph.KindMethod)}
		} else if own == nil { // it may inherit one from elsewhere
			m := h.member(Value{Kind: Instance, Symbol: r.From}, Query{From: r.From.File, Name: name}).Symbol
			if !m.HasSource() || m.Flags&graph.Abstract != 0 || h.Related(r.To, m.Holder) {
				continue
			}
			own = []*Symbol{m}
		}
		for _, base := range r.To.Members[name] {
			for _, m := range own {
				if isStated := m.Stated && base.Stated && r.Confidence == graph.Precise; !isStated && r.To.File.Steps().Overrides(h, m, base) {
					h.Add(Relation{From: m, To: base, Kind: graph.Overrides, Confidence: r.Confidence, Direct: r.Direct})
				}
			}
		}
	}
}

// addVia ties a member to that of the interface which it names, where no relation
// of types does: the interface is a dependency's, or the type is any at all.
func (h *Hierarchy) addVia(s *Symbol) {
	via := h.memo(s.File, s.Via).Symbol
	if via == nil || s.Kind != graph.KindMethod {
		return
	}
	r := Relation{From: s, Kind: graph.Overrides, Confidence: graph.Inferred, Direct: true}
	if h.precise(s.File, s.File.Head(s.Via)) != nil {
		r.Confidence = graph.Precise
	}
	if via.File == nil {
		r.To = h.External(via.Package, via.Qualified+"."+s.Name, graph.KindMethod)
	} else if members := via.Members[s.Name]; len(members) == 1 {
		r.To = members[0]
	}
	if r.To != nil {
		h.Add(r)
	}
}

// Overrides holds unless either member cannot take part, or their parameters differ.
func (l *Language) Overrides(_ *Hierarchy, m, base *Symbol) bool {
	switch {
	case m.Via != 0:
		return l.memo(m.File, m.Via).Symbol == base.Holder
	case !overridable(m) || !overridable(base):
		return false
	}
	return m.File == nil || !m.File.Rules.Overloads || l.SameParameters(m, base)
}

func overridable(s *Symbol) bool {
	return s.Kind != graph.KindConstructor && !s.Kind.IsType() && s.Flags&graph.Static == 0 && !s.Sealed && !strings.HasPrefix(s.Name, "#")
}

// addConstructors ties a class to its own constructors, else to those that it inherits.
func (h *Hierarchy) addConstructors(class *Symbol) {
	owner, confidence := class, graph.Precise
	for r := range h.Above(class) {
		if len(owner.Constructors) == 0 && r.Kind == graph.Extends {
			owner, confidence = r.To, r.Confidence
		}
	}
	for _, constructor := range class.File.Steps().Constructors(owner, Query{From: class.File}) {
		h.all = append(h.all, Relation{From: constructor, To: class, Kind: graph.Constructs, Confidence: confidence, Direct: owner == class})
	}
}
