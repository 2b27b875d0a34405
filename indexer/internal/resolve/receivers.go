package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
)

// inReceivers looks a name up in the receivers around it, as in x.apply { name }.
func (p *Program) inReceivers(q Query) Meaning {
	for _, r := range slices.Backward(q.From.Receivers) {
		if q.Site.Pos < r.Start || q.Site.Pos >= r.End || q.Space == syntax.TypeSpace {
			continue
		}
		if m := q.From.Steps().Select(p.memo(q.From, r.Value), q); m.Ambiguous || m.Symbol.HasSource() {
			return m
		}
	}
	return Meaning{}
}

// orExtension returns the member that x.name found, unless the repository declares
// none and has an extension of that name.
func (p *Program) orExtension(member Meaning, x Value, q Query) Meaning {
	if member.Symbol.HasSource() || member.Ambiguous || !q.From.ScopedExtensions || q.Space != syntax.ValueSpace || x.Kind == Imported {
		return member
	}
	if m := p.extension(x, q); m.Settled() {
		return m
	}
	return member
}

// extension finds the extension in scope that suits a receiver. Where the types
// leave that open, a dependency's member could be meant, so it takes only one that
// the file itself declares or imports by name.
func (p *Program) extension(x Value, q Query) Meaning {
	f := q.From
	for _, candidates := range p.extensionScopes(q) {
		best, suited := unsure, []*Symbol(nil)
		for _, s := range candidates {
			if s.Receiver == 0 {
				continue
			}
			to := p.memo(s.File, s.Receiver)
			how := f.Steps().Fit(InstanceOf(x), to)
			if how == unsure && x.Kind == List && to.Kind == List { // one sequence for another
				how = min(f.Steps().Fit(x.Arg(0), to.Arg(0)), widened)
			}
			if how == unsure && s.File != f && f.Top[q.Name] == nil || how < best {
				continue
			}
			if how > best {
				best, suited = how, nil
			}
			suited = append(suited, s)
		}
		if m := p.choose(suited, q); m.Settled() {
			return m
		}
	}
	return Meaning{}
}

// extensionScopes returns the declarations of a name in each scope around a site, nearest first.
func (p *Program) extensionScopes(q Query) (scopes [][]*Symbol) {
	f := q.From
	within := func(v Value, name string) []*Symbol {
		if v.Kind == Imported && v.module.namespace {
			return f.lang.namespaces[v.module.name].names[name]
		}
		if v.Symbol != nil {
			return v.Symbol.Members[name]
		}
		return nil
	}
	for s, depth := f.Symbol(q.Site.In), 0; s != nil && depth < maxDepth; s, depth = s.Holder, depth+1 {
		scopes = append(scopes, s.Members[q.Name])
	}
	for _, id := range f.Top[q.Name] {
		if e := &f.Exprs[f.Bindings[id].Value]; e.Op == syntax.Member {
			scopes = append(scopes, within(p.memo(f, e.X), f.NameOf(e)))
		}
	}
	for name := f.NamespaceAt(q.Site.Pos); ; name = outerNamespace(name) {
		if in := f.lang.namespaces[name]; in != nil {
			scopes = append(scopes, in.names[q.Name])
		}
		if name == "" || !f.Rules.NestedNamespaces {
			break
		}
	}
	for _, other := range f.everywhere() {
		scopes = append(scopes, within(p.memo(other.File, other.ID), q.Name))
	}
	for _, w := range f.Wildcards {
		scopes = append(scopes, within(p.memo(f, w.From), q.Name))
	}
	return slices.DeleteFunc(scopes, func(in []*Symbol) bool { return len(in) == 0 })
}
