// Package untyped is what PHP and Ruby share: a variable, a field or a parameter
// that has no declared type has the values that are put into it.
//
// Where only some of those are known, the value is open. A member of it is then a
// row of the symbol that it is known to mean, and stays a possible place of its namesakes.
package untyped

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// A Walker follows the values of local variables through branches.
type Walker struct {
	cst.ClassWalker
	locals
	targets []*cst.Node      // of all assignments, in order
	lastSet map[string]int32 // where each of them stands last, by its text
}

// locals are the state of one function.
type locals struct {
	variables map[string]variable
	changes   []change // in order, to be undone at the end of a branch
	results   []syntax.ExprID
}

type variable struct {
	value syntax.ExprID
	pos   int32 // just past where it was last named; zero if there is no such variable
}

type change struct {
	name string
	was  variable
}

// Apart runs walk with variables of its own, and returns what it passed to [Walker.Return].
func (w *Walker) Apart(walk func()) []syntax.ExprID {
	outer := w.locals
	defer func() { w.locals = outer }()
	w.locals = locals{variables: map[string]variable{}}
	walk()
	return w.results
}

// Return adds a result to the present function.
func (w *Walker) Return(value syntax.ExprID) { w.results = append(w.results, value) }

// Variable returns the present value of a variable, and whether there is one of that name.
func (w *Walker) Variable(name string) (syntax.ExprID, bool) {
	v := w.variables[name]
	return v.value, v.pos != 0
}

// Set gives a variable a value from an offset on.
func (w *Walker) Set(name *cst.Node, value syntax.ExprID, from int32) {
	w.set(w.Str(name), variable{value, name.Start + 1}, from)
}

func (w *Walker) set(name string, v variable, from int32) {
	w.changes = append(w.changes, change{name, w.variables[name]})
	w.bind(name, v, from)
	w.variables[name] = v
}

func (w *Walker) bind(name string, v variable, from int32) {
	w.Bind(name, syntax.Binding{Value: v.value, Pos: v.pos - 1, From: from, Hoisted: w.variables[name].pos == 0})
}

// undo takes back the changes past a number of them, and returns the last state of each variable that they changed.
func (w *Walker) undo(kept int) (last []change) {
	seen := map[string]bool{}
	for _, c := range slices.Backward(w.changes[kept:]) {
		w.Spend(1)
		if !seen[c.name] {
			seen[c.name], last = true, append(last, change{c.name, w.variables[c.name]})
		}
		w.variables[c.name] = c.was
	}
	w.changes = w.changes[:kept]
	return last
}

// Narrow records that a variable is an instance of a class from an offset on.
func (w *Walker) Narrow(name *cst.Node, instance syntax.ExprID, from int32) {
	if was, _ := w.Variable(w.Str(name)); instance != 0 {
		w.Set(name, w.Op2(syntax.Narrowed, instance, was), from)
	}
}

// Closure walks a function without a name, and returns what it passed to [Walker.Return].
// It sees the variables around it, and may change those that shares accepts.
func (w *Walker) Closure(end int32, shares func(name string) bool, walk func()) []syntax.ExprID {
	kept, outer := len(w.changes), w.results
	defer func() { w.results = outer }()
	w.results = nil
	w.Open(syntax.BlockScope)
	walk()
	w.Close()
	for _, c := range w.undo(kept) {
		if v := w.variables[c.name]; v.pos != 0 && shares(c.name) {
			w.set(c.name, variable{w.AnyOf(v.value, c.was.value), v.pos}, end)
		}
	}
	return w.results
}

// Nothing adds a value that has no members in the repository, such as nil.
func (w *Walker) Nothing() syntax.ExprID { return w.Op(syntax.Opaque, 0) }

// AnyOf adds a value that is one of some, which may be unknown.
func (w *Walker) AnyOf(values ...syntax.ExprID) syntax.ExprID {
	values = slices.DeleteFunc(slices.Clone(values), func(v syntax.ExprID) bool { return w.Exprs[v].Op == syntax.Opaque })
	switch len(values) {
	case 0:
		return w.Nothing()
	case 1:
		return w.Op(syntax.Same, values[0])
	}
	half := len(values) / 2 // which keeps a long list shallow
	x, y := w.AnyOf(values[:half]...), w.AnyOf(values[half:]...)
	if x == 0 && y == 0 {
		return 0
	}
	return w.Op2(syntax.Union, x, y)
}

// ByName is the place of a parameter that no argument fills by its place.
const ByName = -1

// Passed adds the value of a parameter of the present function.
func (w *Walker) Passed(name *cst.Node, place int, byDefault syntax.ExprID) syntax.ExprID {
	id := w.Site(syntax.Passed, byDefault, name.Start, name.End)
	w.Exprs[id].Y = syntax.ExprID(place)
	return id
}

// Hand records the arguments of a call.
func (w *Walker) Hand(callee syntax.ExprID, args []syntax.Entry) {
	if site := w.Head(callee); site != 0 && len(args) > 0 {
		w.Handovers = append(w.Handovers, syntax.Handover{Site: site, Args: args})
	}
}

// Assign records that a member is given a value.
func (w *Walker) Assign(member, value syntax.ExprID) {
	if member != 0 {
		w.Assigned = append(w.Assigned, syntax.Store{To: member, Value: value})
	}
}

// Mix records how a base is mixed in, and returns it.
func (w *Walker) Mix(base syntax.ExprID, how syntax.Mixin) syntax.ExprID {
	if w.Mixins == nil {
		w.Mixins = map[syntax.ExprID]syntax.Mixin{}
	}
	if base != 0 {
		w.Mixins[base] = how
	}
	return base
}

// Lend gives the present type a member that is no symbol, and means what a value does, as an alias means its method.
func (w *Walker) Lend(name *cst.Node, value syntax.ExprID, how syntax.Mixin) {
	if name != nil && w.Class != 0 {
		d := w.Decl(w.Class)
		d.Bases = append(d.Bases, w.Mix(w.Record(0, name.Start, name.End, value), how))
	}
}
