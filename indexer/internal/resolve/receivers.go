package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// inReceivers looks a name up in the values that a stretch of code is about.
func (p *Program) inReceivers(q query) meaning {
	for _, r := range slices.Backward(q.from.Receivers) {
		if q.site.Pos < r.Start || q.site.Pos >= r.End || q.space == syntax.TypeSpace {
			continue
		}
		v := p.memo(q.from, r.Value)
		m := p.member(v, q)
		if m.symbol == nil && !m.ambiguous {
			m = p.throughAccessor(v, q)
		}
		if m.ambiguous || m.symbol != nil && m.symbol.File != nil {
			return m
		}
	}
	return meaning{}
}

// beyondMembers looks for what x.name means where the repository gives x no such
// member. It falls back on otherwise.
func (p *Program) beyondMembers(x value, q query, otherwise meaning) meaning {
	if m := p.throughAccessor(x, q); m.symbol != nil {
		return m
	}
	if q.from.ScopedExtensions && q.space == syntax.ValueSpace && x.kind != imported {
		if m := p.extension(x, q); m.symbol != nil || m.ambiguous {
			return m
		}
	}
	return otherwise
}

// throughAccessor finds the property that a call gets or sets, or the getter behind a property.
func (p *Program) throughAccessor(x value, q query) meaning {
	if q.from.Rules.OtherName == nil || x.symbol == nil || x.symbol.File == nil || q.space != syntax.ValueSpace {
		return meaning{}
	}
	called := q.site.Use == graph.UseCall
	m := p.member(x, query{from: q.from, name: q.from.Rules.OtherName(q.name, called), space: q.space})
	switch {
	case m.symbol == nil || m.symbol.File == nil || m.symbol.File.ScopedExtensions == q.from.ScopedExtensions:
		return meaning{} // within one language, a member has one name
	case called && m.symbol.Kind == graph.KindProperty:
		m.value = compose(function, m.value)
	case !called && m.symbol.Kind.Callable() && q.site.Use != graph.UseWrite:
		m.value = p.result(m.value, maxNesting)
	default:
		return meaning{}
	}
	return m
}

// extension finds the extension in scope that suits a receiver. Where the types
// leave that open, a dependency's member could be meant, so it takes only one that
// the file itself declares or imports by name.
func (p *Program) extension(x value, q query) meaning {
	f := q.from
	for _, candidates := range p.extensionScopes(q) {
		best, suited := unsure, []*Symbol(nil)
		for _, s := range candidates {
			if s.Receiver == 0 {
				continue
			}
			to := p.memo(s.File, s.Receiver)
			how := p.fit(f.Rules, instanceOf(x), to)
			if how == unsure && x.kind == list && to.kind == list { // one sequence for another
				how = min(p.fit(f.Rules, x.arg(0), to.arg(0)), widened)
			}
			if how == unsure && s.File != f && f.Top[q.name] == nil || how < best {
				continue
			}
			if how > best {
				best, suited = how, nil
			}
			suited = append(suited, s)
		}
		if m := p.choose(suited, q); m.symbol != nil || m.ambiguous {
			return m
		}
	}
	return meaning{}
}

// extensionScopes returns the declarations of a name in each scope around a site, nearest first.
func (p *Program) extensionScopes(q query) (scopes [][]*Symbol) {
	f := q.from
	within := func(v value, name string) []*Symbol {
		if v.kind == imported && v.module.namespace {
			return f.lang.namespaces[v.module.name].names[name]
		}
		if v.symbol != nil {
			return v.symbol.members[name]
		}
		return nil
	}
	for s, depth := f.Symbol(q.site.In), 0; s != nil && depth < maxDepth; s, depth = s.Holder, depth+1 {
		scopes = append(scopes, s.members[q.name])
	}
	for _, id := range f.Top[q.name] {
		if e := &f.Exprs[f.Bindings[id].Value]; e.Op == syntax.Member {
			scopes = append(scopes, within(p.memo(f, e.X), f.NameOf(e)))
		}
	}
	for name := f.NamespaceAt(q.site.Pos); ; name = outerNamespace(name) {
		if in := f.lang.namespaces[name]; in != nil {
			scopes = append(scopes, in.names[q.name])
		}
		if name == "" || !f.Rules.NestedNamespaces {
			break
		}
	}
	for _, other := range f.everywhere() {
		scopes = append(scopes, within(p.memo(other.file, other.id), q.name))
	}
	for _, w := range f.Wildcards {
		scopes = append(scopes, within(p.memo(f, w.From), q.name))
	}
	return slices.DeleteFunc(scopes, func(in []*Symbol) bool { return len(in) == 0 })
}
