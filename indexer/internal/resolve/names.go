package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A query is a name to look up, and who asks.
type query struct {
	from  *File
	name  string
	space syntax.Space
	site  *syntax.Expr // in from; nil if no text asks
}

func queryAt(f *File, site *syntax.Expr) query { return query{f, f.NameOf(site), site.Space(), site} }

// name looks an identifier up: among locals, in the types around it, in its
// file, its package, the wildcard imports, the outer namespaces and the
// built-ins, in that order.
func (p *Program) name(f *File, e *syntax.Expr) meaning {
	q, bound := queryAt(f, e), syntax.BindingID(e.X)
	if e.Flags&syntax.Global != 0 {
		return p.inNamespace("", q)
	}
	var inherited meaning
	if f.Rules.ImplicitSelf && (bound == 0 || f.Bindings[bound].Top) {
		if m := p.inReceivers(q); m.symbol != nil || m.ambiguous {
			return m
		}
		if m := p.inEnclosing(f.Symbol(e.In), q); m.depth > 0 && f.Rules.InheritedLast {
			inherited = m
		} else if m.found() || m.ambiguous {
			return m
		}
	}
	if bound != 0 {
		return p.binding(f, bound, q)
	}
	if in := f.lang.scopes[f.Place.Scope]; in != nil && in.names[q.name] != nil {
		return p.choose(in.names[q.name], q)
	}
	namespace := f.NamespaceAt(e.Pos)
	if m := p.inNamespace(namespace, q); m.found() || m.ambiguous {
		return m
	}
	for _, w := range f.Wildcards {
		if m := p.throughWildcard(f, w, q); m.found() {
			return m
		}
	}
	if m := p.throughHost(f, q); m.found() {
		return m
	}
	for _, other := range f.everywhere() {
		if m := p.throughWildcard(other.file, syntax.Wildcard{From: other.id, Visible: true}, q); m.found() {
			return m
		}
	}
	if m := p.aroundNamespace(namespace, q); m.found() {
		return m
	}
	if inherited.found() {
		return inherited
	}
	if prelude := f.lang.prelude; prelude != nil && prelude.Top[q.name] != nil {
		return p.binding(prelude, prelude.Top[q.name][0], q)
	}
	if f.lang.builtins[q.name] {
		return meaning{local: true, value: value{kind: named, symbol: p.External(builtinPackage, q.name, "")}}
	}
	if f.Rules.BareModules && q.space != syntax.ValueSpace {
		return p.find(f, q.name, true).meaning()
	}
	return p.provided(f, q)
}

// inEnclosing looks a name up among the members of the types around a site.
func (p *Program) inEnclosing(s *Symbol, q query) meaning {
	self := instance
	if s.Flags&graph.Static != 0 || s.Kind.IsType() {
		self = named
	}
	for depth := 0; s != nil && depth < maxDepth; s, depth = s.Holder, depth+1 {
		owner := s
		if s.Owner != 0 && s.Holder.Kind == graph.KindFile { // it extends a dependency's type
			owner = p.memo(s.File, s.Owner).symbol
		} else if !s.Kind.IsType() && s.Kind != graph.KindModule && s.supers == nil {
			continue
		}
		if owner != nil && (owner.File != nil || owner.members[q.name] != nil) {
			if m := p.member(value{kind: self, symbol: owner}, q); m.symbol != nil || m.ambiguous {
				return m
			}
		}
	}
	return meaning{}
}

func (p *Program) throughWildcard(f *File, w syntax.Wildcard, q query) meaning {
	switch {
	case w.End != 0 && (q.site.Pos < w.Start || q.site.Pos >= w.End), slices.Contains(w.Hidden, q.name):
	case w.ByName: // only ever an import, which asks nothing of others
		if from := p.eval(f, w.From); from.symbol != nil && from.listable() && from.symbol.File.Package == q.name {
			return from
		}
	case w.Visible && !f.asking("*"+q.name):
		defer f.answered("*" + q.name)
		if from := p.eval(f, w.From); from.listable() {
			return p.member(from.value, q)
		}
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

func (p *Program) binding(f *File, id syntax.BindingID, q query) meaning {
	b := &f.Bindings[id]
	switch {
	case b.Decl != 0:
		return p.denote(f.Symbol(b.Decl))
	case b.Alias:
		return p.passedOn(f, b.Value, q)
	}
	return meaning{local: true, value: p.memo(f, b.Value)}
}

// passedOn evaluates an import or export. It carries all that have its name, a
// type and a value or several overloads, and the query chooses among them.
func (p *Program) passedOn(f *File, id syntax.ExprID, q query) meaning {
	m, e := p.eval(f, id), &f.Exprs[id]
	if m.symbol != nil && m.symbol.InSpace(q.space) || m.symbol == nil && !m.ambiguous || p.depth > maxDepth {
		return m
	}
	var other meaning
	if q.name = f.NameOf(e); e.Op == syntax.Member {
		other = p.member(p.eval(f, e.X).value, q)
	} else if e.Op == syntax.Name && e.X != 0 {
		for _, id := range f.Top[q.name] {
			if f.Bindings[id].Space.Admits(q.space) {
				other = p.binding(f, id, q)
			}
		}
	}
	if other.symbol != nil {
		return other
	}
	return m
}

// choose picks among namesakes the one that a query means, if only one can be meant.
func (p *Program) choose(candidates []*Symbol, q query) meaning {
	if candidates = byArity(byCall(candidates, q), q); q.from.Rules.Overloads {
		candidates = p.overload(candidates, q)
	}
	if len(candidates) > 1 && candidates[0].Holder != nil && candidates[0].Holder.Kind == graph.KindInterface {
		// A requirement goes before its default implementation, to which it dispatches.
		candidates = preferring(candidates, func(s *Symbol) bool {
			return s.Flags&graph.Abstract != 0 || !slices.ContainsFunc(candidates, func(other *Symbol) bool {
				return other.Flags&graph.Abstract != 0 && p.sameParameters(s, other)
			})
		})
	}
	if len(candidates) > 1 {
		// A type's own member goes before one that it has only for an interface.
		candidates = preferring(candidates, func(s *Symbol) bool { return s.Via == 0 })
		candidates = Narrow(q.from, nearestBuild(q.from, candidates), q.space)
	}
	if len(candidates) != 1 {
		return meaning{ambiguous: len(candidates) > 1, value: p.sharedResult(candidates)}
	}
	return p.denote(candidates[0])
}

// byCall tells a field from a method of the same name.
func byCall(candidates []*Symbol, q query) []*Symbol {
	called := q.site != nil && q.site.Use == graph.UseCall
	return preferring(candidates, func(s *Symbol) bool { return s.Kind.IsType() || s.Kind.Callable() == called })
}

// preferring keeps the candidates that pass a test, unless none does.
func preferring(candidates []*Symbol, keep func(*Symbol) bool) []*Symbol {
	if len(candidates) < 2 || !slices.ContainsFunc(candidates, keep) {
		return candidates
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(s *Symbol) bool { return !keep(s) })
}

// Narrow drops the namesakes that a file is least likely to mean: those in
// another space, in another file or unit, or under other build conditions.
func Narrow(from *File, candidates []*Symbol, space syntax.Space) []*Symbol {
	for _, keep := range [...]func(*Symbol) bool{
		func(s *Symbol) bool { return s.InSpace(space) },
		func(s *Symbol) bool { return s.File == from },
		func(s *Symbol) bool { return s.File != nil && s.File.Unit == from.Unit },
		func(s *Symbol) bool { return s.File != nil && !from.Excluded && !s.File.Excluded },
		func(s *Symbol) bool { return s.File != nil && s.File.Variant == from.Variant },
		func(s *Symbol) bool { return !s.Dormant },
	} {
		candidates = preferring(candidates, keep)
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
