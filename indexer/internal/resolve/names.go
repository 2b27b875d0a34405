package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// name looks an identifier up: in its file, its package, the wildcard imports
// and the built-ins, in that order.
func (p *Program) name(f *File, e *syntax.Expr) meaning {
	if e.X != 0 {
		return p.binding(f, syntax.BindingID(e.X), e.Space())
	}
	name, space := f.NameOf(e), e.Space()
	if in := f.lang.scopes[f.Place.Scope]; in != nil && in.names[name] != nil {
		return p.choose(f, in.names[name], space)
	}
	for _, w := range f.Wildcards {
		if m := p.throughWildcard(f, w, name, space); m.found() {
			return m
		}
	}
	if prelude := f.lang.prelude; prelude != nil && prelude.Top[name] != nil {
		return p.binding(prelude, prelude.Top[name][0], space)
	}
	if f.lang.builtins[name] {
		return meaning{local: true, value: value{kind: opaque}}
	}
	return meaning{}
}

func (p *Program) throughWildcard(f *File, w syntax.Wildcard, name string, space syntax.Space) meaning {
	if !w.Visible && !w.ByName || f.asking("*"+name) {
		return meaning{}
	}
	defer f.answered("*" + name)
	from := p.eval(f, w.From)
	switch {
	case from.symbol == nil || from.symbol.External(): // no telling which names it has
	case w.Visible:
		return p.member(f, from.value, name, space)
	case from.symbol.File.Package == name:
		return from
	}
	return meaning{}
}

// asking guards against files that pass a question round in a circle. It
// reports whether the file is already being asked.
func (f *File) asking(question string) bool {
	if f.asked[question] {
		return true
	}
	if f.asked == nil {
		f.asked = map[string]bool{}
	}
	f.asked[question] = true
	return false
}

func (f *File) answered(question string) { delete(f.asked, question) }

func (p *Program) binding(f *File, id syntax.BindingID, space syntax.Space) meaning {
	b := &f.Bindings[id]
	switch {
	case b.Decl != 0:
		return p.denote(f.Symbol(b.Decl))
	case b.Alias:
		return p.passedOn(f, b.Value, space)
	case b.Value == 0:
		return meaning{local: true}
	}
	if f.values == nil {
		f.values = make([]*value, len(f.Bindings))
	}
	if f.values[id] == nil {
		f.values[id] = new(value) // a cycle meets this, and stays unknown
		*f.values[id] = p.eval(f, b.Value).value
	}
	return meaning{local: true, value: *f.values[id]}
}

// passedOn evaluates an import or export, which carries a type and a value of
// one name alike, for a use that wants only one of them.
func (p *Program) passedOn(f *File, id syntax.ExprID, space syntax.Space) meaning {
	m, e := p.eval(f, id), &f.Exprs[id]
	if m.symbol == nil || m.symbol.InSpace(space) || p.depth > maxDepth {
		return m
	}
	var other meaning
	if e.Op == syntax.Member {
		other = p.member(f, p.eval(f, e.X).value, f.NameOf(e), space)
	} else if e.Op == syntax.Name && e.X != 0 {
		for _, id := range f.Top[f.NameOf(e)] {
			if f.Bindings[id].Space.Admits(space) {
				other = p.binding(f, id, space)
			}
		}
	}
	if other.symbol != nil {
		return other
	}
	return m
}

// choose picks among namesakes the one that a file means, if only one can be meant.
func (p *Program) choose(from *File, candidates []*Symbol, space syntax.Space) meaning {
	if len(candidates) > 1 {
		candidates = Narrow(from, candidates, space)
	}
	if len(candidates) != 1 {
		return meaning{}
	}
	return p.denote(candidates[0])
}

// Narrow drops the namesakes that a file is least likely to mean: those in
// another space, in another file, or under other build conditions.
func Narrow(from *File, candidates []*Symbol, space syntax.Space) []*Symbol {
	for _, keep := range [...]func(*Symbol) bool{
		func(s *Symbol) bool { return s.InSpace(space) },
		func(s *Symbol) bool { return s.File == from },
		func(s *Symbol) bool { return s.File != nil && !from.Excluded && !s.File.Excluded },
		func(s *Symbol) bool { return s.File != nil && s.File.Variant == from.Variant },
	} {
		if slices.ContainsFunc(candidates, keep) {
			candidates = slices.DeleteFunc(slices.Clone(candidates), func(s *Symbol) bool { return !keep(s) })
		}
	}
	return candidates
}

// InSpace reports whether a name in the space can mean the symbol.
func (s *Symbol) InSpace(space syntax.Space) bool {
	switch s.Kind {
	case graph.KindInterface, graph.KindType:
		return space.Admits(syntax.TypeSpace)
	case graph.KindClass, graph.KindStruct, graph.KindEnum, graph.KindModule:
		return true
	}
	return space.Admits(syntax.ValueSpace)
}
