package swift

import (
	"slices"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

type steps struct{ *resolve.Language }

// Expr evaluates an argument's label, and takes a call of Self, or of an init that nobody wrote, for one of the type.
func (s steps) Expr(f *resolve.File, id syntax.ExprID) resolve.Meaning {
	e := &f.Exprs[id]
	if e.Op == syntax.Member && f.Exprs[e.X].Op == syntax.Keywords {
		return s.label(f, e)
	}
	m := s.Language.Expr(f, id)
	if e.Op != syntax.Member || m.Settled() || e.Use != graph.UseCall || f.NameOf(e) != "Self" && f.NameOf(e) != "init" {
		return m
	}
	if made := s.Eval(f, e.X).Value.Symbol; made.HasSource() && (made.Kind == graph.KindStruct || f.NameOf(e) == "Self" && made.Kind != graph.KindInterface) {
		return resolve.Meaning{Symbol: made, Value: resolve.Value{Kind: resolve.Named, Symbol: made}}
	}
	return m
}

// label finds the stored property that an argument sets, where the compiler writes a struct's initializer.
func (s steps) label(f *resolve.File, e *syntax.Expr) resolve.Meaning {
	site := f.Exprs[e.X].X
	callee := s.Resolve(f, site).Symbol
	switch {
	case callee == nil && f.NameOf(&f.Exprs[site]) == "init":
		return resolve.Meaning{}
	case !callee.HasSource() || callee.Kind != graph.KindStruct || len(s.Constructors(callee, resolve.QueryAt(f, &f.Exprs[site]))) > 0:
		return resolve.Meaning{Local: true}
	}
	for _, member := range callee.Members[f.NameOf(e)] {
		if member.Kind == graph.KindField {
			return resolve.Meaning{Symbol: member}
		}
	}
	return resolve.Meaning{Local: true}
}

// Member gives [T] the extensions of Array, and reads accessors such as first as properties.
func (s steps) Member(x resolve.Value, q resolve.Query) resolve.Meaning {
	if x.Kind == resolve.List && x.Symbol == nil {
		x.Symbol = s.External(resolve.BuiltinPackage, "Array", "")
	}
	m := s.Language.Member(x, q)
	isAccessor := x.IsComposite() && m.Value.Kind == resolve.Function && !m.Symbol.HasSource() && !m.Ambiguous
	if isAccessor && q.Site != nil && !q.IsCall() {
		m.Value = m.Value.Arg(0)
	}
	return m
}

// Overrides also holds for static members, and for the initializers and types that a protocol requires.
func (s steps) Overrides(h *resolve.Hierarchy, m, base *resolve.Symbol) bool {
	isRequired := base.Flags&graph.Abstract != 0
	switch {
	case m.Kind.IsType() || base.Kind.IsType():
		return m.Kind.IsType() && base.Kind.IsType() && isRequired && base.Type == 0
	case base.Kind == graph.KindConstructor:
		return isRequired && s.SameParameters(m, base)
	case base.Holder.Kind == graph.KindInterface && !isRequired && !isDefault(h, base):
		return false
	case base.Flags&graph.Static != 0:
		return m.Flags&graph.Static != 0 && s.SameParameters(m, base)
	}
	return s.Language.Overrides(h, m, base)
}

// isDefault reports whether a member of a protocol's extension meets a requirement. No call of any other is dispatched.
func isDefault(h *resolve.Hierarchy, member *resolve.Symbol) bool {
	requires := func(protocol *resolve.Symbol) bool {
		return slices.ContainsFunc(protocol.Members[member.Name], func(other *resolve.Symbol) bool {
			return other.Flags&graph.Abstract != 0 && slices.Equal(other.Labels, member.Labels)
		})
	}
	for r := range h.Above(member.Holder) {
		if requires(r.To) {
			return true
		}
	}
	return requires(member.Holder)
}

// Name passes over a struct that cannot be the one that is called.
func (s steps) Name(q resolve.Query) resolve.Meaning {
	m := s.Language.Name(q)
	if q.IsCall() && m.Symbol != nil && m.Symbol.Kind == graph.KindStruct && !s.Accepts(m.Symbol, q) {
		return resolve.Meaning{}
	}
	return m
}

// Accepts also tells a struct from a view of its name, such as SwiftUI's List or Label, which only the arguments can.
func (s steps) Accepts(target *resolve.Symbol, q resolve.Query) bool {
	if !target.HasSource() || target.Kind != graph.KindStruct || !slices.Contains(q.From.Modules, "SwiftUI") {
		return s.Language.Accepts(target, q)
	}
	inherits := slices.ContainsFunc(s.Bases(target), func(base resolve.Value) bool { return base.Symbol.HasSource() && len(base.Symbol.Constructors) > 0 })
	if inherits || slices.ContainsFunc(target.Constructors, func(c *resolve.Symbol) bool { return s.Language.Accepts(c, q) }) {
		return true
	}
	return !slices.ContainsFunc(q.From.Labels[q.Site.Pos], func(label string) bool {
		if label == syntax.AnyLabel {
			return !s.mayHoldClosure(target)
		}
		return target.Members[label] == nil && label != "from" && label != "rawValue" // those two initializers are the compiler's too
	})
}

func (s steps) mayHoldClosure(holder *resolve.Symbol) bool {
	for _, namesakes := range holder.Members {
		for _, member := range namesakes {
			held := s.Eval(member.File, member.Type).Value
			isData := held.Kind == resolve.List || held.Kind == resolve.Mapping || held.Kind == resolve.Instance && held.Symbol != nil
			if member.Kind == graph.KindField && !isData {
				return true
			}
		}
	}
	return false
}
