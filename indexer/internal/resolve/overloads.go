package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A fit is how well an argument suits a parameter.
type fit uint8

const (
	misfit   fit = iota
	unsure       // not enough is known of one of them
	anything     // the parameter takes any value
	widened      // by a conversion or as a subtype
	same
)

// arguments returns the values passed at a site, and whether they are known.
func (p *Program) arguments(q query) ([]value, bool) {
	if q.site == nil || q.site.Use != graph.UseCall {
		return nil, false
	}
	ids, ok := q.from.Arguments[q.site.Pos]
	values := make([]value, len(ids))
	for i, id := range ids {
		values[i] = p.memo(q.from, id)
	}
	return values, ok
}

// overload keeps the callables that a call's arguments can mean.
func (p *Program) overload(candidates []*Symbol, q query) []*Symbol {
	args, ok := p.arguments(q)
	if !ok {
		return candidates
	}
	fits := map[*Symbol][]fit{}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(s *Symbol) bool {
		if !s.Kind.Callable() {
			return false
		}
		if !s.takes(len(args)) || !s.hasLabels(q.from.Labels[q.site.Pos]) || !s.takesTypes(q) {
			return true
		}
		for i, arg := range args {
			fits[s] = append(fits[s], p.fit(q.from.Rules, arg, p.parameter(s, s.place(q, i))))
		}
		return len(candidates) > 1 && slices.Contains(fits[s], misfit)
	})
	for _, s := range candidates {
		if !slices.ContainsFunc(candidates, func(other *Symbol) bool { return other != s && !p.beats(s, other, args, fits) }) {
			return []*Symbol{s}
		}
	}
	return candidates
}

func (s *Symbol) takes(n int) bool {
	return n >= len(s.Params)-int(s.Optional) && (n <= len(s.Params) || s.Variadic)
}

// takesTypes reports whether a callable is generic, if a call writes type arguments.
// Those of a constructor are its type's.
func (s *Symbol) takesTypes(q query) bool {
	return s.Arity > 0 || s.Kind == graph.KindConstructor || len(q.from.Generics[q.site.Pos]) == 0
}

// hasLabels reports whether a call's labels are among a callable's, in order.
func (s *Symbol) hasLabels(given []string) bool {
	left := s.Labels
	for _, label := range given {
		i := slices.Index(left, label)
		if label == syntax.AnyLabel || i < 0 && s.Variadic && label == "_" {
			continue
		}
		if i < 0 {
			return false
		}
		left = left[i+1:]
	}
	return true
}

// place returns the number of the parameter that a call's argument number i is for.
func (s *Symbol) place(q query, i int) int {
	given := q.from.Labels[q.site.Pos]
	if i >= len(given) {
		return i
	}
	if given[i] == syntax.AnyLabel {
		return max(len(s.Params)-len(given)+i, 0)
	}
	next := 0
	for _, label := range given[:i+1] {
		next += slices.Index(s.Labels[next:], label) + 1
	}
	return max(next-1, 0)
}

func (p *Program) parameter(s *Symbol, i int) value {
	if len(s.Params) == 0 {
		return value{}
	}
	return p.memo(s.File, s.Params[min(i, len(s.Params)-1)])
}

// beats reports whether a is sure to be chosen over b.
func (p *Program) beats(a, b *Symbol, args []value, fits map[*Symbol][]fit) bool {
	if len(fits[a]) != len(fits[b]) {
		return false
	}
	better := false
	for i, mine := range fits[a] {
		own, other := p.parameter(a, i), p.parameter(b, i)
		switch theirs := fits[b][i]; {
		case own.kind == other.kind && alike(own.symbol, other.symbol):
		case own.kind == param && own.arg(0).kind == unknown && !a.Variadic && b.gathers(args, i):
		case mine == same && theirs != same, mine == widened && theirs != widened && theirs != same,
			mine == widened && theirs == widened && p.fit(a.File.Rules, own, other) == widened:
			better = true
		default:
			return false
		}
	}
	return better || b.Variadic && !a.Variadic
}

// gathers reports whether argument number i is surely one element of a variadic parameter.
func (s *Symbol) gathers(args []value, i int) bool {
	mayBeAll := len(args) == len(s.Params) && (args[i].kind == list || args[i].kind == unknown)
	return s.Variadic && s.Optional > 0 && i >= len(s.Params)-1 && !mayBeAll
}

func (p *Program) fit(rules *Rules, arg, to value) fit {
	arg.symbol, to.symbol = cmp.Or(p.unalias(arg.symbol), arg.symbol), cmp.Or(p.unalias(to.symbol), to.symbol)
	switch {
	case to.kind == param && to.arg(0).kind == unknown, to.symbol != nil && to.symbol.Name == rules.Root && !alike(arg.symbol, to.symbol):
		if arg.kind == unknown {
			return unsure
		}
		return anything
	case to.kind == param:
		return min(p.fit(rules, arg, to.arg(0)), widened)
	case rules.PlainFunctions && arg.kind == function && to.symbol != nil && to.symbol.File != nil && to.symbol.Kind != graph.KindType:
		return misfit
	case arg.symbol == nil || to.symbol == nil || arg.kind == named:
		if arg.kind == list && to.kind == list && arg.symbol == to.symbol {
			return p.fit(rules, arg.arg(0), to.arg(0))
		}
		return unsure
	case alike(arg.symbol, to.symbol):
		return same
	case p.inherits(arg.symbol, to.symbol, maxNesting), rules.widens(arg.symbol, to.symbol):
		return widened
	case rules.Converts:
		return unsure
	case to.symbol.File != nil, rules.Subtypes[arg.symbol.Name] != "", rules.Subtypes[to.symbol.Name] != "" && rules.isLeaf(to.symbol.Name):
		return misfit
	case arg.symbol.File != nil && len(arg.symbol.supers) == 0:
		return misfit
	}
	return unsure // only the dependency knows its own hierarchy
}

// alike reports whether two symbols are one type. What syntax takes as built in,
// an indexer or an import places in a package.
func alike(a, b *Symbol) bool {
	if a == nil || b == nil || a.File != nil || b.File != nil {
		return a == b
	}
	return a == b || a.Name == b.Name && (a.Package == builtinPackage || b.Package == builtinPackage)
}

func (r *Rules) widens(from, to *Symbol) bool {
	return from.File == nil && to.File == nil && slices.Contains(strings.Fields(r.Subtypes[from.Name]), to.Name)
}

// isLeaf reports whether a library type is known to have no subtypes.
func (r *Rules) isLeaf(name string) bool { return strings.HasPrefix(r.Subtypes[name], Final) }

// sharedResult keeps a chain of calls going where the overload is not known,
// but all of them return the same type.
func (p *Program) sharedResult(overloads []*Symbol) value {
	var shared value
	for i, s := range overloads {
		result := p.typeOf(s)
		if !s.Kind.Callable() || result.kind != instance || i > 0 && result.symbol != shared.symbol {
			return value{}
		}
		shared = result
	}
	if shared.symbol == nil {
		return value{}
	}
	return compose(function, shared)
}

// sameParameters reports whether one overload can override another.
func (p *Program) sameParameters(a, b *Symbol) bool {
	if len(a.Params) != len(b.Params) || a.Arity != b.Arity || a.Kind.Callable() != b.Kind.Callable() || !slices.Equal(a.Labels, b.Labels) {
		return false
	}
	for i := range a.Params {
		if x, y := p.unalias(p.parameter(a, i).symbol), p.unalias(p.parameter(b, i).symbol); x != nil && y != nil && !alike(x, y) {
			return false
		}
	}
	return true
}
