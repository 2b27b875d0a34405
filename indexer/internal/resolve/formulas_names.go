package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
)

// bareName traces a name that nothing in the repository declares: a member of a receiver
// or of a type around it, or one of the names that a wildcard imports.
func (t *Tracer) bareName(f *File, id syntax.ExprID) *graph.Formula {
	e := &f.Exprs[id]
	known := t.Eval(f, id).Symbol
	if t.IsDefaultImport(f, id, known) {
		return t.formula(graph.Formula{Op: graph.MemberOf, Name: graph.ExportDefault, Of: []*graph.Formula{t.module(known)}})
	}
	if known != nil || e.X != 0 {
		return t.named(known, f, e)
	}
	var scopes []*graph.Formula
	for _, r := range slices.Backward(f.Receivers) {
		if r.Start <= e.Pos && e.Pos < r.End && e.Space() != syntax.TypeSpace {
			scopes = append(scopes, t.lead(t.memo(f, r.Value), MaxNesting))
		}
	}
	for s, depth := f.Symbol(e.In), 0; s != nil && depth < maxDepth && f.Rules.ImplicitSelf; s, depth = s.Holder, depth+1 {
		if s.BaseExprs != nil {
			scopes = append(scopes, t.lead(Value{Kind: Instance, Symbol: s}, MaxNesting))
		}
	}
	return t.memberOf(t.oneOf(graph.FirstOf, append(scopes, t.wildcards(f, e)...)...), f, e)
}

// selected traces x.name: a member of x, an extension that the file imports, or a method of a container.
func (t *Tracer) selected(f *File, id syntax.ExprID) *graph.Formula {
	e := &f.Exprs[id]
	if f.Exprs[e.X].Op == syntax.Keywords {
		return nil
	}
	receiver := t.operand(f, e.X)
	if field := t.declaredField(f, e); field != nil {
		receiver = cmp.Or(t.lead(t.typeOf(field), MaxNesting), receiver)
	}
	member := t.memberOf(receiver, f, e)
	if receiver == nil || len(receiver.Of) == 0 && f.Rules.Accessors[f.NameOf(e)] == syntax.None {
		if known := t.named(t.Eval(f, id).Symbol, f, e); known != nil {
			member = known
		}
	}
	var accessor *graph.Formula
	if op := f.Rules.Accessors[f.NameOf(e)]; op == syntax.Same {
		accessor = t.step(graph.ContainerOf, receiver, 0)
	} else if op != syntax.None {
		accessor = t.step(stepOps[op], receiver, 0)
	}
	return t.oneOf(graph.FirstOf, member, t.extension(receiver, f, e), t.step(graph.FuncOf, accessor, 0))
}

// declaredField returns the base's field that x means in x.name, if a subclass only assigns to it and a
// dependency has its declared type. The indexer that found x would have gone by that type, and the resolver goes by what is assigned.
func (p *Program) declaredField(f *File, site *syntax.Expr) *Symbol {
	if site.Op != syntax.Member || !f.Rules.SharedFields || p.precise(f, site.X) == nil {
		return nil
	}
	assigned := p.precise(f, site.X)
	if first := FirstField(assigned); first != assigned && !first.Implied && p.typeOf(first).Symbol != nil && p.typeOf(first).Symbol.External() {
		return first
	}
	return nil
}

// extension returns the dependencies' extensions that x.name can mean, given what is known of x.
func (t *Tracer) extension(receiver *graph.Formula, f *File, site *syntax.Expr) *graph.Formula {
	operands := []*graph.Formula{receiver}
	for _, s := range t.importedExtensions(f, site) {
		operands = append(operands, t.named(s, f, site))
	}
	if f.ScopedExtensions && (receiver != nil || len(operands) > 1) {
		for _, scope := range t.wildcards(f, site) {
			operands = append(operands, t.memberOf(scope, f, site))
		}
	}
	if len(operands) == 1 {
		return nil
	}
	extension := graph.Formula{Op: graph.ExtensionOf, Of: operands}
	if x := t.Eval(f, site.X).Value; receiver == nil && x.Kind == Instance && x.Symbol.External() {
		extension.Name = header.Erase(x.Symbol.Name)
	}
	return t.formula(extension)
}

// importedExtensions returns the dependencies' symbols that a file imports under the name of a site x.name,
// if that can mean an extension.
func (p *Program) importedExtensions(f *File, site *syntax.Expr) (all []*Symbol) {
	if !f.ScopedExtensions || site.Op != syntax.Member || site.Use == graph.UseImport {
		return nil
	}
	for _, id := range f.Top[f.NameOf(site)] {
		if s := p.Binding(f, id, QueryAt(f, site)).Symbol; s != nil && s.External() {
			all = append(all, s)
		}
	}
	return all
}

// wildcards returns the dependencies' modules and types whose names are in scope at a site.
func (t *Tracer) wildcards(f *File, site *syntax.Expr) (scopes []*graph.Formula) {
	for _, w := range f.Wildcards {
		if !w.Visible || w.End != 0 && (site.Pos < w.Start || site.Pos >= w.End) {
			continue
		}
		if from := t.Eval(f, w.From).Symbol; from != nil && from.External() {
			scopes = append(scopes, t.module(from))
		}
	}
	return slices.DeleteFunc(scopes, isNil)
}

// module returns the formula of a dependency's symbol whose names an import takes.
func (t *Tracer) module(s *Symbol) *graph.Formula {
	if !t.IsOutside(s) || t.Key(s) == 0 {
		return nil
	}
	return t.formula(graph.Formula{Op: graph.Module, Symbol: t.Key(s)})
}

// named returns the formula of a dependency's symbol at a site.
func (t *Tracer) named(s *Symbol, f *File, site *syntax.Expr) *graph.Formula {
	if s == nil || !s.External() || !t.IsOutside(s) || t.Key(s) == 0 {
		return nil
	}
	return t.formula(graph.Formula{Op: graph.Named, Symbol: t.Key(s), N: countAt(f, site)})
}

func (t *Tracer) memberOf(receiver *graph.Formula, f *File, site *syntax.Expr) *graph.Formula {
	if receiver == nil || site.Flags&syntax.Quoted != 0 { // a string is no name, and may be a secret
		return nil
	}
	return t.formula(graph.Formula{Op: graph.MemberOf, Name: f.NameOf(site), N: countAt(f, site), Of: []*graph.Formula{receiver}})
}

// overload adds to the formula of a name that is called the types of the arguments, if any is known.
func (t *Tracer) overload(callee *graph.Formula, f *File, site *syntax.Expr) *graph.Formula {
	if callee == nil || !f.Rules.Overloads {
		return callee
	}
	if given, _ := t.Given(f, site); strings.Join(given.Types, "") != "" {
		return t.formula(graph.Formula{Op: graph.OverloadOf, Name: given.String(), Of: []*graph.Formula{callee}})
	}
	return callee
}

// countAt returns the [graph.Formula.N] of a name.
func countAt(f *File, site *syntax.Expr) int32 {
	if arguments, ok := f.Arguments[site.Pos]; ok && f.Rules.Overloads && site.Use == graph.UseCall {
		return int32(len(arguments)) + 1
	}
	return 0
}
