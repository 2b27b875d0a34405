package untyped

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// flows are the calls and assignments whose targets are known, and the values that follow from them.
type flows struct {
	calls  map[*resolve.Symbol][]call
	stores map[field][]resolve.Expression
	stray  map[string]bool // the names of the members that are assigned on values of unknown type

	values, earlier map[any]resolve.Value // of this round and the last, by expression or field
	lent            map[resolve.Expression]resolve.Meaning
}

type call struct {
	file *resolve.File
	syntax.Handover
	exact bool // it runs no override
}

// A field is one place for a variable of an object, its accessors, and their namesakes in subclasses.
type field struct {
	of   *resolve.Symbol
	name string
}

// mostRounds is how often a value is followed into a call that only the values before it could resolve.
const mostRounds = 6

// Infer works in rounds, since each value that is found can tell the target of a further call or assignment.
func (s *Steps) Infer(files []*resolve.File) {
	s.Forget(files)
	s.findHosts(files)
	s.calls, s.stores = map[*resolve.Symbol][]call{}, map[field][]resolve.Expression{}
	var waiting []call
	for _, f := range files {
		for _, h := range f.Handovers {
			waiting = append(waiting, call{file: f, Handover: h})
		}
		for _, store := range f.Assigned {
			waiting = append(waiting, call{file: f, Handover: syntax.Handover{Site: store.To, Args: []syntax.Entry{{Key: assigned, Value: store.Value}}}})
		}
	}
	for range mostRounds {
		before := len(waiting)
		waiting = slices.DeleteFunc(waiting, s.note)
		s.startRound()
		for _, f := range files {
			f.ClearMemos()
		}
		if len(waiting) == before {
			break
		}
	}
	s.stray = map[string]bool{}
	for _, c := range waiting {
		if e := &c.file.Exprs[c.Site]; e.Use == graph.UseWrite {
			s.stray[c.file.NameOf(e)] = true
		}
	}
}

// Forget drops the lines that were worked out, since more of the bases can be told now.
func (s *Steps) Forget(files []*resolve.File) {
	clear(s.lines)
	for _, f := range files {
		f.ClearMemos()
	}
}

// assigned is the key of the one argument that stands for an assignment's value.
const assigned = "="

func (s *Steps) startRound() {
	s.earlier, s.values, s.lent = s.values, map[any]resolve.Value{}, map[resolve.Expression]resolve.Meaning{}
}

// note records a call or an assignment with its target, and reports whether that is known.
func (s *Steps) note(c call) bool {
	m := s.Eval(c.file, c.Site)
	target := m.Symbol
	if m.Value.Kind == resolve.Named && m.Value.Symbol.Kind == graph.KindClass && c.Args[0].Key != assigned {
		target, m.Exact = c.file.Steps().Member(resolve.InstanceOf(m.Value), resolve.Query{From: c.file, Name: s.constructor}).Symbol, true
	}
	switch c.exact = m.Exact; {
	case !target.HasSource():
		return m.Symbol != nil
	case c.Args[0].Key != assigned:
		s.calls[target] = append(s.calls[target], c)
	case isUntypedField(target):
		at := s.fieldOf(target)
		s.stores[at] = append(s.stores[at], resolve.Expression{File: c.file, ID: c.Args[0].Value})
	case c.file.Exprs[c.Site].Use == graph.UseWrite: // of a setter
		c.Args = []syntax.Entry{{Value: c.Args[0].Value}}
		s.calls[target] = append(s.calls[target], c)
	}
	return true
}

// once works a value out once in each round. Where it depends on itself, it has that of the last round.
func (s *Steps) once(key any, compute func() resolve.Value) resolve.Value {
	v, known := s.values[key]
	if !known {
		s.values[key] = s.earlier[key]
		v = compute()
		s.values[key] = v
	}
	return v
}

// passed returns what a parameter is given, also through the methods that its own overrides.
// That is always open: a caller may lie outside the repository, or make up the name.
func (s *Steps) passed(f *resolve.File, parameter *syntax.Expr) resolve.Value {
	function, name := f.Symbol(parameter.In), strings.TrimPrefix(f.NameOf(parameter), "$")
	values := []resolve.Value{{}, s.Eval(f, parameter.X).Value}
	add := func(callee *resolve.Symbol) {
		for _, c := range s.calls[callee] {
			if callee == function || !c.exact {
				values = append(values, s.Eval(c.file, argument(c.Args, name, int(parameter.Y))).Value)
			}
		}
	}
	add(function)
	for _, above := range s.Line(function.Holder) {
		if above.Symbol.HasSource() && above.Symbol != function.Holder && function.Kind == graph.KindMethod {
			for _, overridden := range above.Symbol.Members[function.Name] {
				if overridden.Flags&graph.Static == function.Flags&graph.Static {
					add(overridden)
				}
			}
		}
	}
	return withoutDoubles(values, f)
}

// withoutDoubles joins the values that are put into a file's parameter or field. The classes of tests count only among tests.
func withoutDoubles(values []resolve.Value, in *resolve.File) resolve.Value {
	for i := range values {
		values[i] = Map(values[i], func(v resolve.Value) resolve.Value {
			if isDouble(v.Symbol, in) || v.Kind == resolve.List && isDouble(v.Arg(0).Symbol, in) {
				return resolve.Value{}
			}
			return v
		})
	}
	return Join(values...)
}

func isDouble(class *resolve.Symbol, in *resolve.File) bool {
	return class.HasSource() && class.File.Flags&^in.Flags&graph.TestFile != 0
}

// argument returns what a call gives a parameter, or zero.
func argument(args []syntax.Entry, name string, place int) syntax.ExprID {
	if i := slices.IndexFunc(args, func(a syntax.Entry) bool { return a.Key == name }); i >= 0 {
		return args[i].Value
	}
	if place == ByName || place >= len(args) || slices.ContainsFunc(args[:place+1], func(a syntax.Entry) bool { return a.Key != "" }) {
		return 0
	}
	return args[place].Value
}

// held returns what is assigned to a field.
func (s *Steps) held(member *resolve.Symbol) resolve.Value {
	at := s.fieldOf(member)
	return s.once(at, func() resolve.Value {
		var values []resolve.Value
		for _, store := range s.stores[at] {
			values = append(values, s.Eval(store.File, store.ID).Value)
		}
		if len(values) == 0 || s.stray[at.name] {
			values = append(values, resolve.Value{})
		}
		return withoutDoubles(values, member.File)
	})
}

// fieldOf returns the field of the furthest ancestor that has a member's.
func (s *Steps) fieldOf(member *resolve.Symbol) field {
	at := field{member.Holder, strings.Trim(member.Name, "@=")}
	for _, above := range s.Line(member.Holder) {
		if !above.Symbol.HasSource() || member.Sealed {
			continue
		}
		for _, name := range [...]string{at.name, "@" + at.name, at.name + "="} {
			if slices.ContainsFunc(above.Symbol.Members[name], isUntypedField) {
				at.of = above.Symbol
			}
		}
	}
	return at
}

// Memo evaluates an expression that may depend on itself.
func (s *Steps) Memo(f *resolve.File, id syntax.ExprID) resolve.Value {
	type memo resolve.Expression // apart from the keys of [Steps.Expr]
	return s.once(memo{File: f, ID: id}, func() resolve.Value { return s.Eval(f, id).Value })
}
