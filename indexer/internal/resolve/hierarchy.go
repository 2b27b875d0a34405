package resolve

import (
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

// hierarchy collects relations, each pair once, in a fixed order.
type hierarchy struct {
	*Program
	all   []Relation
	index map[[2]*Symbol]int
	above map[*Symbol][]int
	near  []NearMatch
}

// Relations returns what extends, implements, overrides and constructs what,
// transitively closed. The stated ones come from indexers, which alone know the
// insides of dependencies. It also returns the pairs that it could not decide.
func (p *Program) Relations(stated []Relation) ([]Relation, []NearMatch) {
	h := &hierarchy{Program: p, index: map[[2]*Symbol]int{}, above: map[*Symbol][]int{}}
	for s := range p.symbols {
		h.addDeclared(s)
	}
	for _, s := range p.extended {
		h.addDeclared(s)
	}
	for _, r := range stated {
		h.add(r)
	}
	h.addStructural()
	h.close()
	for _, r := range slices.Clone(h.all) {
		if r.Kind != graph.Overrides {
			h.addOverrides(r)
		}
	}
	for s := range p.symbols {
		h.addVia(s)
	}
	h.close()
	for s := range p.symbols {
		if s.Kind == graph.KindClass || s.Kind == graph.KindStruct {
			h.addConstructors(s)
		}
	}
	return h.all, slices.DeleteFunc(h.near, func(n NearMatch) bool { return h.related(n.Type, n.Interface) })
}

// symbols yields each symbol of the repository once.
func (p *Program) symbols(yield func(*Symbol) bool) {
	for _, f := range p.Files {
		for i := range f.Symbols {
			if s := &f.Symbols[i]; !s.IsPart() && !yield(s) {
				return
			}
		}
	}
}

func (h *hierarchy) add(r Relation) {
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

func (h *hierarchy) related(from, to *Symbol) bool {
	_, ok := h.index[[2]*Symbol{from, to}]
	return ok
}

// addDeclared adds the bases that a declaration names.
func (h *hierarchy) addDeclared(s *Symbol) {
	for i, base := range h.basesOf(s) {
		f := s.supers[i].file
		head := f.Head(s.supers[i].id)
		if base.symbol == nil || head == 0 || f.Exprs[head].Flags&syntax.Embedded != 0 {
			continue
		}
		r := Relation{From: s, To: base.symbol, Kind: graph.Implements, Confidence: graph.Inferred, Direct: true}
		if f.Exprs[head].Use != graph.UseImplements && s.Kind.IsType() && !Implements(s.Kind, base.symbol.Kind) {
			r.Kind = graph.Extends
		}
		if h.known(f, head) != nil {
			r.Confidence = graph.Precise
		}
		h.add(r)
	}
}

// Implements reports whether a type that names another as its base implements
// it, in a language that writes that as it writes extending.
func Implements(kind, base graph.Kind) bool {
	return base == graph.KindInterface && kind != graph.KindInterface && kind != graph.KindField
}

// close adds what follows from two relations in a row.
func (h *hierarchy) close() {
	for i := 0; i < len(h.all); i++ { // it grows
		r := h.all[i]
		for _, j := range h.above[r.To] {
			next := h.all[j]
			h.add(Relation{From: r.From, To: next.To, Kind: max(r.Kind, next.Kind), Confidence: max(r.Confidence, next.Confidence)})
		}
	}
}

// addOverrides ties each member of a base to the one that the type has in its place.
func (h *hierarchy) addOverrides(r Relation) {
	if r.To.File == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(r.To.members)) {
		own := r.From.members[name]
		if r.From.File == nil && own == nil {
			if !r.To.File.Rules.Structural {
				continue
			}
			// a dependency's type has them all, or it would not implement the interface
			own = []*Symbol{h.External(r.From.Package, r.From.Qualified+"."+name, graph.KindMethod)}
		} else if own == nil { // it may inherit one from elsewhere
			m := h.member(value{kind: instance, symbol: r.From}, query{from: r.From.File, name: name}).symbol
			if m == nil || m.File == nil || m.Flags&graph.Abstract != 0 || h.related(r.To, m.Holder) {
				continue
			}
			own = []*Symbol{m}
		}
		for _, base := range r.To.members[name] {
			for _, m := range own {
				if h.overrides(m, base) {
					h.add(Relation{From: m, To: base, Kind: graph.Overrides, Confidence: r.Confidence, Direct: r.Direct})
				}
			}
		}
	}
}

// addVia ties a member to that of the interface which it names, where no relation
// of types does: the interface is a dependency's, or the type is any at all.
func (h *hierarchy) addVia(s *Symbol) {
	via := h.memo(s.File, s.Via).symbol
	if via == nil || s.Kind != graph.KindMethod {
		return
	}
	r := Relation{From: s, Kind: graph.Overrides, Confidence: graph.Inferred, Direct: true}
	if h.known(s.File, s.File.Head(s.Via)) != nil {
		r.Confidence = graph.Precise
	}
	if via.File == nil {
		r.To = h.External(via.Package, via.Qualified+"."+s.Name, graph.KindMethod)
	} else if members := via.members[s.Name]; len(members) == 1 {
		r.To = members[0]
	}
	if r.To != nil {
		h.add(r)
	}
}

// overrides reports whether a member takes the place of a base's namesake.
func (h *hierarchy) overrides(m, base *Symbol) bool {
	switch {
	case m.Via != 0:
		return h.memo(m.File, m.Via).symbol == base.Holder
	case m.File != nil && m.File.Rules.Virtual && m.Kind == graph.KindMethod && (m.Sealed || base.Sealed):
		return h.isVirtual(base) && h.sameParameters(m, base)
	case !overridable(m) || !overridable(base):
		return false
	}
	return m.File == nil || !m.File.Rules.Overloads || h.sameParameters(m, base)
}

func overridable(s *Symbol) bool {
	return s.Kind != graph.KindConstructor && !s.Kind.IsType() && s.Flags&graph.Static == 0 && !s.Sealed && !strings.HasPrefix(s.Name, "#")
}

// addConstructors ties a class to its own constructors, else to those that it inherits.
func (h *hierarchy) addConstructors(class *Symbol) {
	from, confidence := class.constructors, graph.Precise
	direct := len(from) > 0
	for _, i := range h.above[class] { // nearest first
		if r := h.all[i]; len(from) == 0 && r.Kind == graph.Extends {
			from, confidence = r.To.constructors, r.Confidence
		}
	}
	for _, constructor := range from {
		if class.File.Rules.NamedConstructors && constructor.Name != constructor.Holder.Name {
			continue
		}
		h.all = append(h.all, Relation{From: constructor, To: class, Kind: graph.Constructs, Confidence: confidence, Direct: direct})
	}
}
