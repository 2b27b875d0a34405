// Package valueflow follows values through a graph's stored data flow. It goes by
// the order of the text, not by the paths that control can take, so it lists
// what may happen.
package valueflow

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/dataflow"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/serve/internal/query"
)

// A Tracer reads the data flow of one graph, for one call.
type Tracer struct {
	*query.View
	files map[graph.FileKey][]dataflow.Event
}

// New returns a tracer.
func New(v *query.View) *Tracer { return &Tracer{v, map[graph.FileKey][]dataflow.Event{}} }

// A Variable is a parameter or a local variable.
type Variable struct {
	Name     string
	Function *graph.Symbol
	Defined  dataflow.Event
	file     graph.FileKey
}

// Events returns all that happens in a file.
func (t *Tracer) Events(file graph.FileKey) []dataflow.Event {
	events, ok := t.files[file]
	if !ok {
		var err error
		events, err = t.DB.Flow(file)
		t.Check(err)
		t.files[file] = events
	}
	return events
}

// Variables returns those of a function, and of the functions inside it.
func (t *Tracer) Variables(function *graph.Symbol) (all []Variable) {
	for _, d := range t.Declarations(function) {
		for _, e := range t.Events(d.File) {
			if e.Role.Defines() && d.StartLine <= e.Line && e.Line <= d.EndLine {
				all = append(all, Variable{t.word(d.File, e.Place), function, e, d.File})
			}
		}
	}
	return all
}

func (t *Tracer) word(file graph.FileKey, at dataflow.Place) string {
	word, _ := linediff.WordAt(t.IndexedText(file).Line(at.Line), at.Col)
	return word
}

// A Step is one event of a variable.
type Step struct {
	dataflow.Event
	Note string // where the value goes from here
	Ends bool   // the trace stops here, for the reason in Note
}

// Traced is one variable on a trace.
type Traced struct {
	Variable
	Depth int    // how many calls lie between it and the start
	From  string // the variable whose value reaches it; "" at the start
	Steps []Step
}

// maxTraced bounds a trace, which can fan out without end.
const maxTraced = 400

// Follow lists what happens to some variables, to those that they feed, and to
// the parameters that they reach within a number of calls.
func (t *Tracer) Follow(start []Variable, depth int) (traced []Traced, cut bool) {
	seen := map[[2]int32]bool{}
	reach := func(v Variable, depth int, from string) {
		if key := [2]int32{int32(v.file), v.Defined.Variable}; !seen[key] {
			seen[key], cut = true, cut || len(traced) == maxTraced
			if !cut {
				traced = append(traced, Traced{Variable: v, Depth: depth, From: from})
			}
		}
	}
	for _, v := range start {
		reach(v, 0, "")
	}
	for i := 0; i < len(traced); i++ { // it grows
		current := traced[i]
		for _, e := range t.Events(current.file) {
			if e.Variable != current.Defined.Variable {
				continue
			}
			step, next := t.step(current, e, current.Depth < depth)
			for _, v := range next {
				further := current.Depth
				if e.Role != dataflow.Feed {
					further++
				}
				reach(v, further, current.Name)
			}
			traced[i].Steps = append(traced[i].Steps, step)
		}
	}
	return traced, cut
}

func (t *Tracer) step(current Traced, e dataflow.Event, mayCall bool) (Step, []Variable) {
	switch e.Role {
	case dataflow.Return:
		return Step{e, "the callers", true}, nil
	case dataflow.Feed:
		if fed := t.fed(current, e); fed != nil {
			return Step{e, fed[0].Name, false}, fed
		}
		return Step{e, "a place outside the function's variables", true}, nil
	case dataflow.Pass, dataflow.CallOn:
		parameter, name, why := t.receiving(current.file, e)
		if why == "" && !mayCall {
			why = "past the depth"
		}
		if why != "" {
			return Step{e, name + ": " + why, true}, nil
		}
		return Step{e, fmt.Sprintf("%s as %s", name, parameter.Name), false}, []Variable{parameter}
	}
	return Step{Event: e}, nil
}

// fed returns the variables that an assignment's target writes or changes.
func (t *Tracer) fed(current Traced, feed dataflow.Event) (found []Variable) {
	variables := t.Variables(current.Function)
	for _, e := range t.Events(current.file) {
		if e.Compare(feed.To) < 0 || e.Line != feed.To.Line || e.Compare(feed.Place) >= 0 && feed.To.Compare(feed.Place) < 0 {
			continue
		}
		if !e.Role.Writes() && e.Role != dataflow.Mutate {
			break
		}
		if i := slices.IndexFunc(variables, func(v Variable) bool { return v.Defined.Variable == e.Variable }); i >= 0 {
			found = append(found, variables[i])
		}
	}
	return found
}

// receiving returns the parameter that gets an argument or a receiver, and the
// name of its function; or else why there is none.
func (t *Tracer) receiving(file graph.FileKey, e dataflow.Event) (_ Variable, name, why string) {
	occurrences := t.OccurrencesIn(file, e.To.Line, e.To.Line)
	i := slices.IndexFunc(occurrences, func(o graph.Occurrence) bool { return o.Col == e.To.Col && o.Use == graph.UseCall })
	if i < 0 {
		return Variable{}, t.word(file, e.To), "built in or unresolved"
	}
	call, callee := occurrences[i], t.Symbol(occurrences[i].Symbol)
	if constructors := t.Constructors(query.Target{callee}); len(constructors) == 1 {
		callee = constructors[0]
	}
	name = callee.Qualified
	switch {
	case callee.External():
		return Variable{}, query.AsWritten(callee), "in a dependency"
	case call.Confidence != graph.Precise:
		return Variable{}, name, "the call is not precise"
	case callee.Flags&graph.Abstract != 0:
		return Variable{}, name, "dispatched; see its implementations"
	case !callee.Kind.Callable():
		return Variable{}, name, "not a function with a body"
	}
	parameters := ownParameters(t.Variables(callee))
	if e.Role == dataflow.Pass && e.Index >= 0 && len(parameters) > 0 && parameters[0].Defined.Role == dataflow.Receiver && t.passesReceiver(call, callee) {
		e.Index--
		if e.Index < 0 {
			e.Role = dataflow.CallOn
		}
	}
	for _, p := range parameters {
		if takes(p, e) {
			return p, name, ""
		}
	}
	return Variable{}, name, "no variable there takes it"
}

// ownParameters stops where those of a function inside begin.
func ownParameters(variables []Variable) (own []Variable) {
	for _, v := range variables {
		if v.Defined.Role == dataflow.Define || len(own) > 0 && v.Defined.Index < own[len(own)-1].Defined.Index {
			break
		}
		own = append(own, v)
	}
	return own
}

func takes(p Variable, e dataflow.Event) bool {
	switch role := p.Defined.Role; {
	case e.Role == dataflow.CallOn || role == dataflow.Receiver:
		return e.Role == dataflow.CallOn && role == dataflow.Receiver
	case e.Index < 0:
		return e.Index == dataflow.Keyword(p.Name)
	default:
		return e.Index == p.Defined.Index || role == dataflow.Rest && e.Index > p.Defined.Index
	}
}

// passesReceiver reports whether a method is called through its type, with its
// receiver as the first argument: Type::method(x), or Base.method(self).
func (t *Tracer) passesReceiver(call graph.Occurrence, callee *graph.Symbol) bool {
	line := []rune(string(t.IndexedText(call.File).Line(call.Line)))
	before := string(line[max(min(int(call.Col)-3, len(line)), 0):min(int(call.Col)-1, len(line))])
	return before == "::" || call.Exact && before != ")." && callee.Flags&graph.Decorated == 0
}
