package joined

import "example.com/codegraph/internal/graph"

// A value is a formula that describes one, with the keys of the joined graph. Nil is not known.
type value = *graph.Formula

// A meaning is what a formula comes to.
type meaning struct {
	symbol *graph.Symbol // the one real symbol that it names, or nil
	value  value
}

// A follower works out formulas, through the ties.
type follower struct {
	catalog
	binding
	ties *ties

	interfaces map[Provider][]*methodSet

	meanings map[*graph.Formula]meaning
	depth    int // of nested formulas
	steps    int // taken for the question at hand
}

func newFollower(s *shelf, t *ties) *follower {
	return &follower{
		catalog: catalog{shelf: s}, ties: t, interfaces: map[Provider][]*methodSet{},
		binding: binding{
			bound: map[graph.Key][]Tie{}, variants: map[*Member]map[graph.Key][]graph.Variant{},
			imports: map[graph.Key][]claim{}, shops: map[*Member]*shop{},
		},
	}
}

// mostSteps bounds the work on one question, which unions and type arguments can multiply.
const mostSteps = 20_000

// spend reports whether another step may be taken.
func (f *follower) spend() bool {
	f.steps++
	return f.steps <= mostSteps
}

// maxNesting bounds how far a type is followed, since types can be recursive.
const maxNesting = 6

// meaning works out a formula of a member's graph, once.
func (f *follower) meaning(in *Member, formula *graph.Formula) meaning {
	m, isKnown := f.meanings[formula]
	if isKnown || formula == nil || f.depth > graph.MaxFormulaDepth {
		return m
	}
	if f.meanings == nil {
		f.meanings = map[*graph.Formula]meaning{}
	}
	f.meanings[formula] = meaning{} // so that a cycle of graphs ends here
	f.depth++
	m = f.compute(in, formula)
	f.depth--
	f.meanings[formula] = m
	return m
}

func (f *follower) compute(in *Member, formula *graph.Formula) meaning {
	switch formula.Op {
	case graph.FirstOf:
		return f.first(in, formula.Of)
	case graph.OverloadOf:
		return f.overload(f.meaning(in, formula.Operand(0)), formula.Name)
	case graph.ExtensionOf:
		return f.extension(in, formula)
	case graph.MemberOf:
		return f.firstMember(in, formula.Operand(0), formula, 2*maxNesting)
	}
	parts := make([]value, len(formula.Of))
	for i, operand := range formula.Of {
		parts[i] = f.meaning(in, operand).value
	}
	v := &graph.Formula{Op: formula.Op, N: formula.N, Of: parts}
	switch {
	case v.Op == graph.Module:
		return meaning{}
	case v.Op == graph.ResultOf:
		return meaning{value: f.called(v.Operand(0), v.Operand(1))}
	case v.Op > graph.MemberOf:
		return meaning{value: f.step(v.Op, v.Operand(0), int(v.N), maxNesting)}
	case v.Op != graph.Named && v.Op != graph.InstanceOf:
		return meaning{value: v}
	}
	m := f.denote(in.Key(formula.Symbol), formula.N)
	if m.value != nil && m.value.Op == graph.Named && (v.Op == graph.InstanceOf || len(parts) > 0) {
		m.value = &graph.Formula{Op: v.Op, Symbol: m.value.Symbol, Of: parts}
	}
	return m
}

func (f *follower) first(in *Member, formulas []*graph.Formula) meaning {
	for _, formula := range formulas {
		if m := f.meaning(in, formula); m.value != nil {
			return m
		}
	}
	return meaning{}
}

// firstMember looks for a member in a value or a module, or in the first of several that has it.
func (f *follower) firstMember(in *Member, scopes, wanted *graph.Formula, depth int) meaning {
	switch {
	case scopes == nil || !f.spend():
		return meaning{}
	case scopes.Op == graph.Module && scopes.Symbol != 0:
		return f.choose(f.exported(in.Key(scopes.Symbol), wanted.Name), nil, wanted.N)
	case scopes.Op != graph.FirstOf:
		return f.member(f.meaning(in, scopes).value, wanted.Name, wanted.N, maxNesting)
	}
	for i := 0; i < len(scopes.Of) && depth > 0; i++ {
		if m := f.firstMember(in, scopes.Of[i], wanted, depth-1); m.value != nil {
			return m
		}
	}
	return meaning{}
}

// denote returns the meaning of a symbol's name. Count is as the N of [graph.MemberOf].
func (f *follower) denote(key graph.Key, count int32) meaning {
	if key == 0 {
		return meaning{}
	}
	if !f.isOutside(key) {
		return f.choose([]*graph.Symbol{f.symbol(key)}, nil, count)
	}
	if f.ties.of[f.MemberOf(key).place] != nil && f.bound[key] == nil { // its graph has all its ties
		return meaning{}
	}
	meant := f.meantBy(key)
	if len(meant) == 1 && f.langOf(meant[0]).Accessors && isAccessor(meant[0].Name) != isAccessor(f.symbol(key).Name) {
		return f.accessed(f.choose(meant, nil, 0))
	}
	return f.choose(meant, nil, count)
}

// typeOf returns the value in a symbol's typing, given the type arguments of what holds it.
func (f *follower) typeOf(key graph.Key, args []value) value {
	return f.given(f.meaning(f.MemberOf(key), f.typing(key).Value).value, args, maxNesting)
}

// given replaces the type parameters in a value by the arguments.
func (f *follower) given(v value, args []value, depth int) value {
	switch {
	case v == nil || len(args) == 0:
		return v
	case v.Op == graph.TypeParam && v.N >= 0 && int(v.N) < len(args) && args[v.N] != nil:
		return args[v.N]
	case depth == 0 || !f.spend():
		return nil
	}
	filled := &graph.Formula{Op: v.Op, Symbol: v.Symbol, N: v.N, Of: make([]value, len(v.Of))}
	for i, part := range v.Of {
		filled.Of[i] = f.given(part, args, depth-1)
	}
	return filled
}

// underlying follows a variable or a named type to the container or function that it is.
func (f *follower) underlying(v value, depth int) value {
	switch {
	case v == nil || depth == 0:
		return nil
	case v.Op == graph.TypeParam, v.Op == graph.MadeOfArgument:
		return f.underlying(v.Operand(0), depth-1)
	case v.Op == graph.InstanceOf, v.Op == graph.Named && f.symbol(v.Symbol).Kind.Callable():
		if defined := f.typeOf(v.Symbol, v.Of); defined != nil {
			return f.underlying(defined, depth-1)
		}
	}
	return v
}

// step gets a value from another, as the indexer's resolver does within one repository.
func (f *follower) step(op graph.FormulaOp, whole value, n, depth int) value {
	v := f.underlying(whole, maxNesting)
	switch {
	case v == nil || depth == 0 || !f.spend():
		return nil
	case v.Op == graph.UnionOf:
		each := &graph.Formula{Op: graph.UnionOf}
		for _, alternative := range v.Of {
			if found := f.step(op, alternative, n, depth-1); found != nil {
				each.Of = append(each.Of, found)
			}
		}
		if len(each.Of) < 2 {
			return each.Operand(0)
		}
		return each
	case op == graph.ResultOf && v.Op == graph.Named:
		return f.made(v)
	case op == graph.ResultOf && v.Op == graph.FuncOf, op == graph.Awaited && v.Op == graph.PromiseOf:
		return v.Operand(0)
	case op == graph.ParameterOf && v.Op == graph.Named && f.symbol(v.Symbol).Kind.IsType():
		return f.step(op, f.choose(f.constructorsOf(v.Symbol), v.Of, 0).value, n, depth-1)
	case (op == graph.ParameterOf || op == graph.InputOf) && v.Op == graph.FuncOf:
		return v.Operand(1 + n)
	case op == graph.Entered && v.Op != graph.ListOf:
		return f.step(graph.ResultOf, f.member(v, "__enter__", 0, maxNesting).value, 0, depth-1)
	}
	return part(op, v, n)
}

// made returns what a call of a type or a constructor gives.
func (f *follower) made(callee value) value {
	switch s := f.symbol(callee.Symbol); {
	case s.Kind.IsType():
		return &graph.Formula{Op: graph.InstanceOf, Symbol: s.Key, Of: callee.Of}
	case s.Kind == graph.KindConstructor:
		return &graph.Formula{Op: graph.InstanceOf, Symbol: s.Parent, Of: callee.Of}
	}
	return nil
}

// part takes a container apart.
func part(op graph.FormulaOp, v value, n int) value {
	isContainer := v.Op == graph.ListOf || v.Op == graph.MapOf
	switch {
	case (op == graph.NthOf || op == graph.PartOf) && v.Op == graph.TupleOf:
		return v.Operand(n)
	case op == graph.Awaited, op == graph.NthOf && n == 0, op == graph.ContainerOf && isContainer:
		return v
	case op == graph.IndexOf && v.Op == graph.MapOf:
		return v.Operand(1)
	case op == graph.KeyOf && v.Op == graph.MapOf,
		isContainer && (op == graph.IndexOf || op == graph.EachOf || op == graph.PartOf || op == graph.Entered):
		return v.Operand(0)
	}
	return nil
}
