package resolve

import (
	"hash/crc32"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// Typing returns what a symbol's declaration says of its type, and whether that is anything.
func (t *Tracer) Typing(s *Symbol) (graph.Typing, bool) {
	typing := graph.Typing{Symbol: t.Key(s), Value: t.describe(t.typeOf(s), MaxNesting)}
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
	return typing, typing.Value != nil || len(typing.Bases) > 0 || typing.Shape != 0
}

// base also keeps one of the standard library, which an interface may demand.
func (t *Tracer) base(v Value) *graph.Formula {
	if described := t.describe(v, MaxNesting); described != nil || v.Symbol == nil || t.Key(v.Symbol) == 0 {
		return described
	}
	return t.formula(graph.Formula{Op: graph.InstanceOf, Symbol: t.Key(v.Symbol)})
}

// function describes only the parameters that take a function, whose own parameters a caller may leave untyped.
// Where there are overloads, the others still count.
func (t *Tracer) function(s *Symbol, result *graph.Formula) *graph.Formula {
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
