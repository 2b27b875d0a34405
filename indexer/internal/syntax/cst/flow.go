package cst

import (
	"cmp"
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph/dataflow"
)

// FlowRules name the kinds of node that matter to data flow in a grammar.
type FlowRules struct {
	Regions     map[string]syntax.RegionKind // functions, loops and jumps
	Assignments map[string][2]string         // the fields of the target and the value
	Arguments   string                       // the list of a call's
	Keyword     string                       // an argument that is passed by name
	Rests       []string                     // what marks the parameter that takes the remaining arguments
	Markers     []string                     // what stands among parameters and is none
	Receivers   []string                     // the names of a first parameter that is the receiver
	Labels      []string
	TailResult  bool // a block's last expression is the function's result
}

// AddRegions records the regions of a tree, so that the file has data flow.
func (w Walker) AddRegions(n *Node, rules *FlowRules) {
	add := func(kind syntax.RegionKind, n *Node, to int32) {
		if n != nil {
			w.AddRegion(syntax.Region{Kind: kind, Start: n.Start, End: n.End, To: to})
		}
	}
	if kind, ok := rules.Regions[n.Kind]; ok && n.Named {
		label := w.Str(n.Find(rules.Labels...))
		if kind == syntax.InLoop && label != "" {
			w.AddRegion(syntax.Region{Kind: syntax.InLabel, Start: n.Start, End: n.End, Label: label})
		}
		w.AddRegion(syntax.Region{Kind: kind, Start: n.Start, End: n.End, Label: label})
		switch body := n.Get("body"); {
		case kind == syntax.AtReturn && n.At(0) != nil && n.At(0).Start > n.Start: // after a keyword
			add(syntax.InResult, n.At(0), 0)
		case kind == syntax.InFunction:
			w.addParameters(n, rules)
			add(syntax.InResult, resultOf(body, rules), 0)
		}
	}
	if fields, ok := rules.Assignments[n.Kind]; ok && n.Get(fields[0]) != nil {
		add(syntax.InTarget, n.Get(fields[0]), 0)
		add(syntax.InValue, n.Get(fields[1]), n.Get(fields[0]).Start)
	}
	i := int32(0)
	for kid := range n.All() {
		if n.Kind == rules.Arguments {
			r := syntax.Region{Kind: syntax.InArgument, Start: kid.Start, End: kid.End, Index: i, To: n.End}
			if i++; kid.Kind == rules.Keyword {
				r.Index = dataflow.Keyword(w.Str(kid.At(0)))
			}
			w.AddRegion(r)
		}
		w.AddRegions(kid, rules)
	}
}

// resultOf returns the expression that a body returns without saying so.
func resultOf(body *Node, rules *FlowRules) (result *Node) {
	if !body.Is("block", "statement_block") {
		return body
	}
	for kid := range body.All() {
		result = kid
	}
	if !rules.TailResult || result.Has(";") {
		return nil
	}
	return result
}

func (w Walker) addParameters(function *Node, rules *FlowRules) {
	list := cmp.Or(function.Get("parameters"), &Node{})
	if only := function.Get("parameter"); only != nil {
		list = &Node{Kids: []*Node{only}}
	}
	i := int32(0)
	for parameter := range list.All() {
		r := syntax.Region{Kind: syntax.InParameter, Start: parameter.Start, End: parameter.End, Index: i}
		name := cmp.Or(parameter.Find("self"), parameter.At(0), parameter)
		switch {
		case parameter.Is(rules.Markers...):
			continue
		case i == 0 && slices.Contains(rules.Receivers, w.Str(name)):
			r.Kind = syntax.InReceiver
		case parameter.Is(rules.Rests...) || parameter.Has(rules.Rests...):
			r.Kind = syntax.InRest
		}
		if w.AddRegion(r); r.Kind != syntax.InReceiver {
			i++
		}
	}
}
