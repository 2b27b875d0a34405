package values

import (
	"cmp"
	"slices"
	"sort"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A Variable is the place that gave a name its value: a declaration, an assignment
// or a parameter. The zero value is none.
type Variable struct {
	File   *File
	Symbol *graph.Symbol // nil for a local one
	pos    int32         // of its name; -1 if that is not known
	typed  syntax.ExprID
}

// Variable returns the place that gave a name the value that it has here.
func (v *Value) Variable() Variable {
	if s := v.Symbol(); s != nil && !s.External() && s.Kind != graph.KindFile {
		return v.File.reader.Declaration(s)
	}
	b := v.binding()
	if b == nil || b.Alias {
		return Variable{}
	}
	const farthest = 2000 // assignments; keeps a huge file from taking quadratic time
	writes := v.File.writes[syntax.BindingID(v.site.X)]
	n := sort.Search(len(writes), func(i int) bool { return writes[i].Start >= v.Start })
	for _, write := range slices.Backward(writes[max(n-farthest, 0):n]) {
		if pair := write.parent; pair.End <= v.Start && v.End <= pair.parent.End { // not in a block that has ended
			return Variable{v.File, nil, write.Start, b.Value}
		}
	}
	return Variable{v.File, nil, cmp.Or(b.Pos, b.From, -1), b.Value}
}

func (v *Value) binding() *syntax.Binding {
	if v.Name() == "" || v.site.Op != syntax.Name || v.site.X == 0 {
		return nil
	}
	return &v.File.parsed.Bindings[v.site.X]
}

// Place returns the variable's own name, as a value without a site.
func (x Variable) Place() *Value {
	if x.File == nil {
		return nil
	}
	return &Value{File: x.File, Term: syntax.Term{Start: x.pos, End: x.pos}, parent: x.File.around(x.pos)}
}

// assigned returns the value of the pair that a name stands at the left of, or nil.
func (v *Value) assigned() *Value {
	if v == nil || !v.parent.Has(syntax.Pair) || v.parent.Holder().Has(syntax.Parameters) { // a mere default
		return nil
	}
	return v.parent.Last()
}

// Assigned returns the value in "name = value", or nil.
func (x Variable) Assigned() *Value { return x.Place().assigned() }

// Value is [Variable.Assigned], and for a symbol also its first assignment elsewhere.
func (x Variable) Value() *Value {
	value := x.Assigned()
	if as := x.pos - int32(len(" as ")); value == nil && as > 0 && x.File.parsed.Text[as:x.pos] == " as " { // with open() as name
		value = x.File.ends[as]
	}
	if value == nil && x.Symbol != nil {
		for _, write := range x.File.reader.Uses(x.Symbol.Key, graph.UseWrite) {
			value = cmp.Or(value, write.assigned())
		}
	}
	return value
}

// Type returns the name of the variable's declared type, else of what the syntax pass took its type from.
func (x Variable) Type() *Value { return x.File.head(x.typed) }

// IsParameter reports whether the variable is one.
func (x Variable) IsParameter() bool { return x.parameter() != nil }

func (x Variable) parameter() *Value {
	if name := x.Place(); name != nil && name.parent.parent.Has(syntax.Parameters) {
		return name.parent
	}
	return nil
}

// Passed returns what the calls of its function pass for a parameter. If that is a
// literal among the arguments of a call, it returns the call instead.
func (x Variable) Passed() (arguments []*Value, literalOf *Value) {
	function := x.Function()
	if function == nil {
		return nil, x.parameter().parent.parent.Callee()
	}
	extends := x.Name() == "this" // as a C# extension method does
	calls := x.File.reader.Uses(function.Key, graph.UseCall)
	if function.Kind == graph.KindConstructor {
		calls = append(calls, x.File.reader.Uses(function.Parent, graph.UseCall)...)
	}
	for _, c := range calls {
		if extends {
			arguments = append(arguments, c.Receiver())
		}
		arguments = append(arguments, x.Given(c))
	}
	return arguments, nil
}

// Results returns what a function's return statements give.
func (r *Reader) Results(s *graph.Symbol) (results []*Value) {
	f := r.Read(s.File)
	for _, t := range f.terms[f.termsBefore(f.table.Start(s.StartLine)):f.termsBefore(f.table.Start(s.EndLine+1))] {
		if t.Kind == syntax.Result && len(t.parts) > 0 {
			results = append(results, t.parts[0].bare())
		}
	}
	return results
}

// Module returns the file that a value imports or names, or nil.
func (v *Value) Module() *File {
	if b := v.binding(); b != nil && b.Alias && v.Symbol() == nil {
		v = v.File.head(b.Value)
	}
	if s := v.Symbol(); s != nil && s.Kind == graph.KindFile {
		return v.File.reader.Read(s.File)
	}
	return nil
}

// Exported returns what a module exports as a whole, or nil.
func (f *File) Exported() *Value {
	all := slices.Concat(f.parsed.Exports[syntax.WholeExport], f.parsed.Exports[syntax.DefaultExport])
	if len(all) == 0 {
		return nil
	}
	if e := f.parsed.Exprs[all[0]]; e.Op == syntax.Declared {
		return f.head(f.parsed.Decls[e.X].Type)
	}
	return f.head(all[0])
}
