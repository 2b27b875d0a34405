package resolve

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A Fit is how well an argument suits a parameter.
type Fit uint8

// The fits, from worst to best.
const (
	Misfit   Fit = iota
	unsure       // not enough is known of one of them
	anything     // the parameter takes any value
	widened      // by a conversion or as a subtype
	same
)

// arguments returns the values passed at a site, and whether they are known.
func (p *Program) arguments(q Query) ([]Value, bool) {
	if !q.IsCall() {
		return nil, false
	}
	ids, ok := q.From.Arguments[q.Site.Pos]
	values := make([]Value, len(ids))
	for i, id := range ids {
		values[i] = p.memo(q.From, id)
	}
	return values, ok
}

// overload keeps the callables that a call's arguments can mean. It gives each
// argument a [Fit] to each candidate. For put(dog), where Dog extends Animal:
//
//	put(Dog, int)  takes another number of arguments
//	put(String)    Misfit
//	put(Object)    anything
//	put(Animal)    widened
//
// The first two are dropped, and put(Animal) is chosen since it beats the rest.
// Were the type of dog unknown, none would be sure to, and the last three would stay.
func (p *Program) overload(candidates []*Symbol, q Query) []*Symbol {
	args, ok := p.arguments(q)
	if !ok {
		return candidates
	}
	fits := map[*Symbol][]Fit{}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(s *Symbol) bool {
		if !s.Kind.Callable() {
			return false
		}
		if !s.takes(len(args)) || !s.hasLabels(q.From.Labels[q.Site.Pos]) || !s.takesTypes(q) {
			return true
		}
		for i, arg := range args {
			fits[s] = append(fits[s], q.From.Steps().Fit(arg, p.parameter(s, s.place(q, i))))
		}
		return len(candidates) > 1 && slices.Contains(fits[s], Misfit)
	})
	for _, s := range candidates {
		if !slices.ContainsFunc(candidates, func(other *Symbol) bool { return other != s && !p.beats(s, other, args, fits) }) {
			return []*Symbol{s}
		}
	}
	return candidates
}

// Constructors chooses by the arguments. Without overloads, a call means the type itself.
func (l *Language) Constructors(class *Symbol, q Query) []*Symbol {
	if q.Site != nil && !l.Rules.Overloads {
		return nil
	}
	return l.overload(class.Constructors, q)
}

// Accepts holds unless a callable is known to lack the labels or the number of the arguments.
func (*Language) Accepts(s *Symbol, q Query) bool {
	labels, called := q.From.Labels[q.Site.Pos]
	return !called || !s.HasSource() || s.File.Broken || !s.Kind.Callable() || s.hasLabels(labels) && s.takes(len(labels))
}

func (s *Symbol) takes(n int) bool {
	return n >= len(s.Params)-int(s.Optional) && (n <= len(s.Params) || s.Variadic)
}

// takesTypes reports whether a callable is generic, if a call writes type arguments.
// Those of a constructor are its type's.
func (s *Symbol) takesTypes(q Query) bool {
	return s.Arity > 0 || s.Kind == graph.KindConstructor || len(q.From.Generics[q.Site.Pos]) == 0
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
func (s *Symbol) place(q Query, i int) int {
	given := q.From.Labels[q.Site.Pos]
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

func (p *Program) parameter(s *Symbol, i int) Value {
	if len(s.Params) == 0 {
		return Value{}
	}
	return p.memo(s.File, s.Params[min(i, len(s.Params)-1)])
}

// beats reports whether a is sure to be chosen over b.
func (p *Program) beats(a, b *Symbol, args []Value, fits map[*Symbol][]Fit) bool {
	if len(fits[a]) != len(fits[b]) {
		return false
	}
	better := false
	for i, mine := range fits[a] {
		own, other := p.parameter(a, i), p.parameter(b, i)
		switch theirs := fits[b][i]; {
		case own.Kind == other.Kind && alike(own.Symbol, other.Symbol):
		case own.Kind == Param && own.Arg(0).Kind == Unknown && !a.Variadic && b.gathers(args, i):
		case mine == same && theirs != same, mine == widened && theirs != widened && theirs != same,
			mine == widened && theirs == widened && a.File.Steps().Fit(own, other) == widened:
			better = true
		default:
			return false
		}
	}
	return better || b.Variadic && !a.Variadic
}

// gathers reports whether argument number i is surely one element of a variadic parameter.
func (s *Symbol) gathers(args []Value, i int) bool {
	mayBeAll := len(args) == len(s.Params) && (args[i].Kind == List || args[i].Kind == Unknown)
	return s.Variadic && s.Optional > 0 && i >= len(s.Params)-1 && !mayBeAll
}

// Fit goes by the declared bases of the types, and by [Rules.Subtypes].
func (l *Language) Fit(arg, to Value) Fit {
	rules := l.Rules
	arg.Symbol, to.Symbol = cmp.Or(l.Unalias(arg.Symbol), arg.Symbol), cmp.Or(l.Unalias(to.Symbol), to.Symbol)
	switch {
	case to.Kind == Param && to.Arg(0).Kind == Unknown, to.Symbol != nil && to.Symbol.Name == rules.Root && !alike(arg.Symbol, to.Symbol):
		if arg.Kind == Unknown {
			return unsure
		}
		return anything
	case to.Kind == Param:
		return min(l.steps.Fit(arg, to.Arg(0)), widened)
	case arg.Symbol == nil || to.Symbol == nil || arg.Kind == Named:
		if arg.Kind == List && to.Kind == List && arg.Symbol == to.Symbol {
			return l.steps.Fit(arg.Arg(0), to.Arg(0))
		}
		return unsure
	case alike(arg.Symbol, to.Symbol):
		return same
	case l.Inherits(arg.Symbol, to.Symbol), rules.widens(arg.Symbol, to.Symbol):
		return widened
	case rules.Converts:
		return unsure
	case to.Symbol.File != nil, rules.Subtypes[arg.Symbol.Name] != "", rules.Subtypes[to.Symbol.Name] != "" && rules.isLeaf(to.Symbol.Name):
		return Misfit
	case arg.Symbol.File != nil && len(arg.Symbol.BaseExprs) == 0:
		return Misfit
	}
	return unsure // only the dependency knows its own hierarchy
}

// alike reports whether two symbols are one type. What syntax takes as built in,
// an indexer or an import places in a package.
func alike(a, b *Symbol) bool {
	if a == nil || b == nil || a.File != nil || b.File != nil {
		return a == b
	}
	return a == b || a.Name == b.Name && (a.Package == BuiltinPackage || b.Package == BuiltinPackage)
}

func (r *Rules) widens(from, to *Symbol) bool {
	return from.File == nil && to.File == nil && slices.Contains(strings.Fields(r.Subtypes[from.Name]), to.Name)
}

// isLeaf reports whether a library type is known to have no subtypes.
func (r *Rules) isLeaf(name string) bool { return strings.HasPrefix(r.Subtypes[name], Final) }

// sharedResult keeps a chain of calls going where the overload is not known,
// but all of them return the same type.
func (p *Program) sharedResult(overloads []*Symbol) Value {
	var shared Value
	for i, s := range overloads {
		result := p.typeOf(s)
		if !s.Kind.Callable() || result.Kind != Instance || i > 0 && result.Symbol != shared.Symbol {
			return Value{}
		}
		shared = result
	}
	if shared.Symbol == nil {
		return Value{}
	}
	return Compose(Function, shared)
}

// SameParameters reports whether one overload can override another.
func (p *Program) SameParameters(a, b *Symbol) bool {
	if len(a.Params) != len(b.Params) || a.Arity != b.Arity || a.Kind.Callable() != b.Kind.Callable() || !slices.Equal(a.Labels, b.Labels) {
		return false
	}
	for i := range a.Params {
		if x, y := p.Unalias(p.parameter(a, i).Symbol), p.Unalias(p.parameter(b, i).Symbol); x != nil && y != nil && !alike(x, y) {
			return false
		}
	}
	return true
}
