package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/dataflow"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/valueflow"
)

var flowTool = &Tool{
	Name:    "flow",
	Summary: "Where a variable is defined, used, mutated, passed and returned, and on into the functions that it is passed to.",
	Details: "For Go, TypeScript, JavaScript, Python and Rust. With no variable, it traces the function's parameters. " +
		"It follows assignments to other variables, and precise calls from argument to parameter. It goes by the order of the text, " +
		"so it lists what may happen, and it does not follow fields, results or aliases. " +
		"In JSON a row has `variable`, `role`, `depth`, and `to`; `ends` marks where the trace stops, and `to` then says why.",
	Handler: handle(flowOf),
}

type flowArgs struct {
	Target   string `arg:"" help:"A function, Function.variable, or the file:line:col of a variable."`
	Variable string `arg:"optional" help:"A variable or parameter of the function."`
	Depth    int    `help:"Calls to follow." default:"2"`
}

func flowOf(c *Call, args *flowArgs) (*render.Reply, error) {
	t := valueflow.New(c.View)
	start, notes, err := startOfFlow(c, t, args)
	if err != nil {
		return nil, err
	}
	legs, cut := t.Follow(start, args.Depth)
	reply, ends := &render.Reply{InOrder: true, Notes: notes}, 0
	for _, leg := range legs {
		section := render.Section{Title: leg.Name + " in " + leg.Function.ID(), Style: render.Edits}
		if leg.From != "" {
			section.Title += ", from " + leg.From
		}
		for _, step := range leg.Steps {
			row, mark := eventRow(c, leg.Function, leg.Name, step.Event), step.Role.String()
			if step.Ends {
				mark, ends = mark+", ends at", ends+1
			}
			row.Fields[1].Mark = strings.TrimSpace(mark + " " + step.Note)
			row.Fields = append(row.Fields, query.Field{Name: "depth", Value: leg.Depth},
				query.Field{Name: "to", Value: step.Note}, query.Field{Name: "ends", Value: step.Ends})
			section.Rows = append(section.Rows, row)
		}
		reply.Sections = append(reply.Sections, section)
	}
	reply.Lines = []string{fmt.Sprintf("flow through %s; the trace ends at %s", render.Count(len(legs), "variable"), render.Count(ends, "place"))}
	if cut {
		reply.Notes = []string{"the trace fans out further than is followed: lower --depth, or start further on"}
	}
	return reply, nil
}

func eventRow(c *Call, function *graph.Symbol, variable string, e dataflow.Event) query.Row {
	row := c.SymbolRow(function)
	row.Line, row.Col, row.From, row.To, row.Used = e.Line, e.Col, 0, 0, function.Key
	row.Fields = []query.Field{{Name: "variable", Value: variable}, {Name: "role", Value: e.Role.String()}}
	return row
}

// startOfFlow returns the variables to trace, or a note that says why there are none.
func startOfFlow(c *Call, t *valueflow.Tracer, args *flowArgs) (start []valueflow.Variable, notes []string, _ error) {
	target, name := args.Target, args.Variable
	if line, word := wordAtTarget(c, target); word != "" && name == "" {
		target, name = line, word
	}
	found, err := c.Resolve(target)
	if i := strings.LastIndexByte(target, '.'); err != nil && name == "" && i > 0 {
		if outer, outerErr := c.Resolve(target[:i]); outerErr == nil && outer[0].Kind.Callable() {
			found, name, err = outer, target[i+1:], nil
		}
	}
	if err != nil {
		return nil, nil, err
	}
	function := found[0]
	if err := needFlow(c, t, "flow", function); err != nil {
		return nil, nil, err
	}
	all := t.Variables(function)
	start = slices.DeleteFunc(slices.Clone(all), func(v valueflow.Variable) bool {
		return v.Name != name && (name != "" && name != function.Name || v.Defined.Role == dataflow.Define)
	})
	if len(start) > 0 {
		return start, nil, nil
	}
	var names []string
	for _, v := range all {
		names = append(names, v.Name)
	}
	others := "its variables are " + cmp.Or(list(slices.Compact(slices.Sorted(slices.Values(names)))), "none")
	switch {
	case name != "" && name != function.Name:
		problem := fmt.Sprintf("%s has no variable %q; %s", function.ID(), name, others)
		return nil, nil, &query.TargetError{Kind: query.ErrNotFound, Problem: problem, Target: args.Target}
	case !function.Kind.Callable() && function.Kind != graph.KindProperty:
		return nil, nil, usagef("flow: %s is a %s outside any function, and only parameters and local variables are traced; "+
			"`references` lists where it is read and written", function.ID(), function.Kind)
	}
	return nil, []string{fmt.Sprintf("%s has no parameters to trace; %s", function.ID(), others)}, nil
}

// wordAtTarget splits file:line:col into file:line and the word there.
func wordAtTarget(c *Call, target string) (line, word string) {
	parts := strings.Split(target, ":")
	if n := len(parts); n >= 3 {
		row, rowErr := strconv.ParseInt(parts[n-2], 10, 32)
		col, colErr := strconv.ParseInt(parts[n-1], 10, 32)
		if file, err := c.ResolveFile(strings.Join(parts[:n-2], ":")); err == nil && rowErr == nil && colErr == nil {
			word, _ = linediff.WordAt(c.Text(file).Line(int32(row)), int32(col))
			return strings.Join(parts[:n-1], ":"), word
		}
	}
	return "", ""
}

// needFlow says why a symbol has no data flow, if it has none.
func needFlow(c *Call, t *valueflow.Tracer, tool string, s *graph.Symbol) error {
	switch {
	case s.External() || s.Kind == graph.KindFile || s.Kind.IsType():
		return usagef("%s: %s is no function of the repository; name one, or lines inside one", tool, s.ID())
	case c.IndexedText(s.File).Count() == 0:
		return usagef("%s needs the source, and the graph was built with --no-source", tool)
	case t.Events(s.File) == nil && !c.File(s.File).Lang().DataFlow:
		var known []string
		for _, l := range language.All() {
			if l.DataFlow {
				known = append(known, l.Name)
			}
		}
		return usagef("%s knows %s, and %s is in none of them", tool, list(known), s.Path)
	}
	return nil
}
