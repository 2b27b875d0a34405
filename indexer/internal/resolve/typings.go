package resolve

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Typing returns what a symbol's declaration says of its type, and whether that is anything.
func (t *Tracer) Typing(s *Symbol) (graph.Typing, bool) {
	typing := graph.Typing{Symbol: t.Key(s), Value: t.describe(t.typeOf(s), MaxNesting)}
	if s.Receiver != 0 {
		typing.Receiver = cmp.Or(t.describe(t.memo(s.File, s.Receiver), MaxNesting), &graph.Formula{Op: graph.TypeParam, N: -1})
	}
	if s.Kind.Callable() {
		typing.Value = t.function(s, typing.Value)
	}
	if s.Kind == graph.KindMethod {
		typing.Shape = crc32.ChecksumIEEE([]byte(s.File.Steps().Shape(s))) // zero for ""
	}
	for _, base := range t.Bases(s) {
		typing.Bases = append(typing.Bases, t.base(base))
	}
	typing.Bases = slices.DeleteFunc(typing.Bases, isNil)
	return typing, typing.Value != nil || typing.Receiver != nil || len(typing.Bases) > 0 || typing.Shape != 0
}

// base also keeps a type of the standard library, which an interface may demand.
func (t *Tracer) base(v Value) *graph.Formula {
	if described := t.describe(v, MaxNesting); described != nil || v.Symbol == nil || t.Key(v.Symbol) == 0 {
		return described
	}
	return t.formula(graph.Formula{Op: graph.InstanceOf, Symbol: t.Key(v.Symbol)})
}

// function describes only the parameters that take a function, whose own parameters a caller may leave untyped.
// Where there are overloads, the others still count.
func (t *Tracer) function(s *Symbol, result *graph.Formula) *graph.Formula {
	if t.makesItsArgument(s) {
		result = t.formula(graph.Formula{Op: graph.MadeOfArgument, Of: []*graph.Formula{result}})
	}
	f := graph.Formula{Op: graph.FuncOf, Of: []*graph.Formula{result}}
	for i := range s.Params {
		f.Of = append(f.Of, t.describe(s.File.Steps().Callback(t.parameter(s, i)), MaxNesting))
	}
	if s.File.Rules.Overloads {
		f.N = 2 * int32(s.Optional)
		if s.Variadic {
			f.N++
		}
		return t.formula(f)
	}
	if !slices.ContainsFunc(f.Of, func(part *graph.Formula) bool { return part != nil }) {
		return nil
	}
	return t.formula(f)
}

// makesItsArgument reports whether a function returns an instance of the class that it is given first,
// as def get(kind: type[T]) -> T does.
func (t *Tracer) makesItsArgument(s *Symbol) bool {
	f, result := s.File, s.File.Head(s.Type)
	if result == 0 || !f.Rules.ReadsCalls {
		return false
	}
	if named := t.Eval(f, result).Symbol; named != nil && named.Kind != graph.KindVariable && named.Kind != graph.KindConstant {
		return false
	}
	if t.firstParams == nil {
		t.firstParams = map[*Symbol]syntax.ExprID{}
		for _, r := range f.Routines {
			if len(r.Params) > 0 {
				t.firstParams[f.Symbol(r.Decl)] = r.Params[0].Value
			}
		}
	}
	given := &f.Exprs[t.firstParams[s]]
	return given.Op == syntax.Class && f.NameOf(&f.Exprs[f.Head(given.X)]) == f.NameOf(&f.Exprs[result])
}

// Callback takes only a value of a function type.
func (l *Language) Callback(parameter Value) Value {
	if v := l.underlying(parameter, MaxNesting); v.Kind == Function {
		return v
	}
	return Value{}
}

// Shape lists the names of the parameters' types, where there are overloads.
func (l *Language) Shape(method *Symbol) string {
	if !l.Rules.Overloads {
		return ""
	}
	var names []string
	for i := range method.Params {
		v := l.parameter(method, i)
		if v.Kind == List && v.Symbol == nil { // an array
			names, v = append(names, "[]"), v.Arg(0)
		}
		of := l.Unalias(v.Symbol)
		if of == nil {
			return ""
		}
		names = append(names, of.Name)
	}
	return strings.Join(names, " ")
}

// Parameters returns the values of a callable's parameters.
func (p *Program) Parameters(s *Symbol) []Value {
	all := make([]Value, len(s.Params))
	for i := range all {
		all[i] = p.parameter(s, i)
	}
	return all
}
