package resolve

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// UnwrittenSteps find the values and calls that no name spells out.
type UnwrittenSteps interface {
	// Infer runs once, on the language's files, when the indexers' results are in.
	Infer(files []*File)
	// Alternatives returns the symbols that a site means, if it means several.
	Alternatives(f *File, site syntax.ExprID) []*Symbol
	// ImplicitCalls returns those of a file.
	ImplicitCalls(f *File) []Implicit
}

// An Implicit is a place that calls a symbol of the repository, and is no site of it.
type Implicit struct {
	Pos    int32
	Target *Symbol
}

// Infer takes that step of each language.
func (p *Program) Infer() {
	for _, l := range p.languages {
		l.steps.Infer(slices.DeleteFunc(slices.Clone(p.Files), func(f *File) bool { return f.lang != l }))
	}
}

// Infer does nothing.
func (*Language) Infer([]*File) {}

// Alternatives are none.
func (*Language) Alternatives(*File, syntax.ExprID) []*Symbol { return nil }

// ImplicitCalls are those that the syntax pass recorded.
func (l *Language) ImplicitCalls(f *File) (all []Implicit) {
	for _, call := range f.Implicit {
		all = l.AppendImplicit(all, f, call)
	}
	return all
}

// AppendImplicit adds the methods that a call runs.
func (p *Program) AppendImplicit(all []Implicit, f *File, call syntax.ImplicitCall) []Implicit {
	names := p.declaredMethods(call.Methods)
	if len(names) == 0 {
		return all // as for most, which spares evaluating them
	}
	value := p.Eval(f, call.Value).Value
	for _, name := range names {
		for _, s := range p.MembersOf(value, Query{From: f, Name: name}) {
			if s.Kind == graph.KindMethod && !s.External() {
				all = append(all, Implicit{call.Pos, s})
			}
		}
	}
	return all
}

// declaredMethods returns those of some names, apart by spaces, that any method has.
func (p *Program) declaredMethods(list string) []string {
	if p.methodLists == nil {
		p.methodLists = map[string][]string{"": nil}
		for s := range p.Symbols {
			if s.Kind == graph.KindMethod && p.methodLists[s.Name] == nil {
				p.methodLists[s.Name] = []string{s.Name}
			}
		}
	}
	names, known := p.methodLists[list]
	if !known {
		names = slices.DeleteFunc(strings.Fields(list), func(name string) bool { return len(p.methodLists[name]) == 0 })
		p.methodLists[list] = names
	}
	return names
}

// mostAlternatives bounds a union. A value of more types than that is as good as unknown.
const mostAlternatives = 16

// AnyOf returns a value that is one of some.
func AnyOf(values []Value) Value {
	var distinct []Value
	for _, v := range values {
		for _, alternative := range v.alternatives() {
			if !slices.ContainsFunc(distinct, alternative.equals) {
				distinct = append(distinct, alternative)
			}
			if len(distinct) > mostAlternatives {
				return Value{}
			}
		}
	}
	if len(distinct) > 1 {
		return Compose(Union, distinct...)
	}
	return Compose(Tuple, distinct...).Arg(0)
}

func (v Value) equals(other Value) bool {
	if v.Kind == Unknown {
		return other.Kind == Unknown
	}
	return v.Kind == other.Kind && v.Symbol == other.Symbol && v.index == other.index && v.module == other.module && v.file == other.file &&
		slices.EqualFunc(v.Args, other.Args, Value.equals)
}

// alternatives returns those of a union, and any other value by itself.
func (v Value) alternatives() (all []Value) {
	if v.Kind != Union {
		return []Value{v}
	}
	for _, part := range v.Args {
		all = append(all, part.alternatives()...)
	}
	return all
}

// Several returns the repository's members that x.name means, if x is of one of several types and they differ in it.
func (p *Program) Several(f *File, site syntax.ExprID) []*Symbol {
	e := &f.Exprs[site]
	if e.Op != syntax.Member {
		return nil
	}
	if x := p.Eval(f, e.X).Value; x.Kind == Union {
		if members := p.MembersOf(x, QueryAt(f, e)); len(members) > 1 {
			return members
		}
	}
	return nil
}

// MembersOf returns the repository's members of one name that a value has, as an instance of any of its types.
func (p *Program) MembersOf(v Value, q Query) (members []*Symbol) {
	for _, alternative := range v.alternatives() {
		if alternative.Kind != Instance {
			continue
		}
		if s := p.member(alternative, q).Symbol; s.HasSource() && !slices.Contains(members, s) {
			members = append(members, s)
		}
	}
	return members
}
