package syntax

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/dataflow"
)

// A Region is a stretch of text that gives the variables in it a role, or that
// control can leave or enter. A language that has data flow adds them in any order.
type Region struct {
	Kind       RegionKind
	Start, End int32
	Index      int32  // of a parameter or an argument
	To         int32  // the end of an argument's call, or the start of a value's target
	Label      string // of a statement, or the one that a jump names
}

// A RegionKind says what a region is.
type RegionKind uint8

// The kinds of region.
const (
	InFunction RegionKind = iota
	InParameter
	InRest
	InReceiver
	InArgument
	InResult // what a function returns
	InValue  // the right side of an assignment
	InTarget // its left side
	InLoop
	InSwitch // break leaves it, and continue does not
	InLabel  // a statement with a label
	AtReturn // the kinds from here on are single words
	AtBreak  // with a label, also continue and goto
	AtContinue
	AtSuspend
)

// AddRegion records a region.
func (b *Builder) AddRegion(r Region) {
	if r.Start < r.End {
		b.regions = append(b.regions, r)
	}
}

// A tracer turns a file's regions and variables into events.
type tracer struct {
	*Builder
	table   *position.Table
	calls   map[int32]int32  // the name of each call, by its end
	methods map[ExprID]int32 // the name of the method that is called on an expression
	labels  map[string][]int32
	numbers map[BindingID]int32
	open    []Region // around the place at hand, outermost first
	events  []dataflow.Event
}

// A mark is a place where a variable is defined, if site is zero, or else used.
type mark struct {
	pos      int32
	variable BindingID
	site     ExprID
}

// packFlow runs once names are bound.
func (b *Builder) packFlow() []byte {
	if len(b.regions) == 0 {
		return nil
	}
	t := tracer{Builder: b, table: position.New(b.text), calls: map[int32]int32{}, methods: map[ExprID]int32{},
		labels: map[string][]int32{}, numbers: map[BindingID]int32{}}
	marks := t.marks()
	slices.SortStableFunc(b.regions, func(a, b Region) int { return int(cmp.Or(a.Start-b.Start, b.End-a.End)) })
	for _, r := range b.regions {
		if r.Kind == InLabel {
			t.labels[r.Label] = append(t.labels[r.Label], r.Start)
		}
	}
	regions := b.regions
	for i := 0; i < len(marks) || len(regions) > 0; {
		if len(regions) > 0 && (i == len(marks) || regions[0].Start <= marks[i].pos) {
			t.enter(regions[0])
			regions = regions[1:]
			continue
		}
		t.note(marks[i])
		i++
	}
	return dataflow.Pack(t.events)
}

// marks lists the places of variables in order. Where a language binds a name
// anew at each assignment, all its bindings in one function are one variable.
func (t *tracer) marks() (marks []mark) {
	same := make([]BindingID, len(t.Bindings))
	for _, ids := range t.bound {
		for _, id := range ids {
			if b := &t.Bindings[id]; b.Pos != 0 && !b.Top {
				same[id] = id
				if b.Hoisted && t.Bindings[ids[0]].Pos != 0 {
					same[id] = ids[0]
				}
				marks = append(marks, mark{pos: b.Pos, variable: same[id]})
			}
		}
	}
	for id := range t.Exprs {
		e := &t.Exprs[id]
		if e.IsSite() && e.Use == graph.UseCall {
			t.calls[e.CallEnd()] = e.Pos
			if e.Op == Member {
				t.methods[e.X] = e.Pos
			}
		}
		if e.Op == Name && same[e.X] != 0 && e.Flags&(Silent|InType) == 0 {
			marks = append(marks, mark{e.Pos, same[e.X], ExprID(id)})
		}
	}
	slices.SortFunc(marks, func(a, b mark) int {
		return int(cmp.Or(a.pos-b.pos, int32(a.site-b.site), int32(a.variable-b.variable)))
	})
	return marks
}

func (t *tracer) place(offset int32) dataflow.Place {
	line, col := t.table.Place(offset)
	return dataflow.Place{Line: line, Col: col}
}

func (t *tracer) leaveUntil(offset int32) {
	for len(t.open) > 0 && t.open[len(t.open)-1].End <= offset {
		t.open = t.open[:len(t.open)-1]
	}
}

// around returns the innermost open region of one of the kinds, else that of the function.
func (t *tracer) around(kinds ...RegionKind) Region {
	for _, r := range slices.Backward(t.open) {
		t.Spend(1)
		if r.Kind == InFunction || slices.Contains(kinds, r.Kind) {
			return r
		}
	}
	return Region{}
}

func (t *tracer) enter(r Region) {
	t.leaveUntil(r.Start)
	role, to := dataflow.Break, r.End
	switch {
	case r.Kind == InLoop:
		role = dataflow.Loop
	case r.Kind == AtReturn:
		role, to = dataflow.Exit, t.around().Start
	case r.Kind == AtSuspend:
		role, to = dataflow.Suspend, t.around().Start
	case r.Kind > AtReturn && r.Label != "":
		function := t.around()
		i := slices.IndexFunc(t.labels[r.Label], func(at int32) bool { return function.Start <= at && at < function.End })
		to = function.Start
		if i >= 0 {
			to = t.labels[r.Label][i]
		}
	case r.Kind == AtBreak:
		to = t.around(InLoop, InSwitch).Start
	case r.Kind == AtContinue:
		to = t.around(InLoop).Start
	}
	if r.Kind == InLoop || r.Kind >= AtReturn {
		t.events = append(t.events, dataflow.Event{Place: t.place(r.Start), Role: role, To: t.place(to)})
	}
	if r.Kind < AtReturn {
		t.open = append(t.open, r)
	}
}

func (t *tracer) note(m mark) {
	t.leaveUntil(m.pos)
	e := dataflow.Event{Place: t.place(m.pos), Role: dataflow.Assign, Variable: t.numbers[m.variable]}
	switch {
	case e.Variable == 0 && m.site != 0: // used above its definition, as in a comprehension
		t.numbers[m.variable] = int32(len(t.numbers) + 1)
		t.events = append(t.events, dataflow.Event{Place: t.place(t.Bindings[m.variable].Pos), Role: dataflow.Define, Variable: t.numbers[m.variable]})
		t.note(m)
		return
	case e.Variable == 0:
		e.Variable, e.Role = int32(len(t.numbers)+1), dataflow.Define
		t.numbers[m.variable] = e.Variable
		if r := t.around(InParameter, InRest, InReceiver); r.Kind != InFunction {
			e.Role, e.Index = dataflow.Parameter+dataflow.Role(r.Kind-InParameter), r.Index
		}
	case m.site != 0:
		t.describeUse(&e, m.site)
	case m.pos == t.Bindings[m.variable].Pos: // its definition is already there
		return
	}
	t.events = append(t.events, e)
}

func (t *tracer) describeUse(e *dataflow.Event, id ExprID) {
	site := &t.Exprs[id]
	r, to := t.around(InArgument, InResult, InValue, InTarget), int32(0)
	method, calledOn := t.methods[id]
	switch {
	case site.Use == graph.UseWrite && isUpdate(t.Text[:site.Pos], t.Text[site.End:]):
		e.Role = dataflow.Update
	case site.Use == graph.UseWrite:
		e.Role = dataflow.Assign
	case calledOn:
		e.Role, to = dataflow.CallOn, method
	case r.Kind == InTarget && strings.Trim(t.Text[r.Start:site.Pos], "*(") == "":
		e.Role = dataflow.Mutate
	case r.Kind == InArgument && t.calls[r.To] != 0:
		e.Role, e.Index, to = dataflow.Pass, r.Index, t.calls[r.To]
	case r.Kind == InResult:
		e.Role, to = dataflow.Return, t.around().Start
	case r.Kind == InValue:
		e.Role, to = dataflow.Feed, r.To
	default:
		e.Role = dataflow.Use
	}
	if e.Role >= dataflow.Pass {
		e.To = t.place(to)
	}
}

// isUpdate reports whether a name that is assigned to has an operator such as += or ++ beside it.
func isUpdate(before, after string) bool {
	after = strings.TrimLeft(after, " \t")
	return after != "" && strings.IndexByte("+-*/%&|^<>?@", after[0]) >= 0 || strings.HasSuffix(before, "++") || strings.HasSuffix(before, "--")
}
