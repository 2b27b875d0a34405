package cst

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph/dataflow"
	"example.com/codegraph/internal/language/lexical"
)

// regionKinds lists the kinds of node, of all grammars, that are functions, loops and jumps.
var regionKinds = [...]string{
	syntax.InFunction: "function_definition function_item function_declaration generator_function_declaration method_definition " +
		"lambda closure_expression arrow_function function_expression generator_function",
	syntax.InLoop:     "for_statement for_in_statement while_statement do_statement for_expression while_expression loop_expression",
	syntax.InSwitch:   "switch_statement",
	syntax.InLabel:    "labeled_statement",
	syntax.AtReturn:   "return_statement return_expression",
	syntax.AtBreak:    "break_statement break_expression",
	syntax.AtContinue: "continue_statement continue_expression",
	syntax.AtSuspend:  "await await_expression yield yield_expression try_expression",
}

// assignmentFields names the target and the value of a kind of node that assigns.
func assignmentFields(kind string) (target, value string) {
	switch kind {
	case "assignment", "assignment_expression", "augmented_assignment", "augmented_assignment_expression", "compound_assignment_expr",
		"for_statement", "for_in_statement", "for_in_clause":
		return "left", "right"
	case "let_declaration", "let_condition", "for_expression":
		return "pattern", "value"
	case "named_expression", "variable_declarator":
		return "name", "value"
	case "update_expression":
		return "argument", "none"
	}
	return "", ""
}

// FlowRules say what a grammar's nodes do not show of a language's data flow.
type FlowRules struct {
	Receivers  string // the names of a first parameter that is the receiver, apart by spaces
	TailResult bool   // a block's last expression is the function's result
}

// AddRegions records the regions of a tree, so that the file has data flow.
func (w Walker) AddRegions(n *Node, rules FlowRules) {
	add := func(kind syntax.RegionKind, n *Node, to int32) {
		if n != nil {
			w.AddRegion(syntax.Region{Kind: kind, Start: n.Start, End: n.End, To: to})
		}
	}
	if n.region >= 0 {
		kind, label := syntax.RegionKind(n.region), w.Str(n.Find("label", "statement_identifier"))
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
	if target, value := assignmentFields(n.Kind); target != "" && n.Get(target) != nil {
		add(syntax.InTarget, n.Get(target), 0)
		add(syntax.InValue, n.Get(value), n.Get(target).Start)
	}
	for i, kid := range n.All() {
		if n.Is("arguments", "argument_list") {
			r := syntax.Region{Kind: syntax.InArgument, Start: kid.Start, End: kid.End, Index: int32(i), To: n.End}
			if kid.Is("keyword_argument") {
				r.Index = dataflow.Keyword(w.Str(kid.At(0)))
			}
			w.AddRegion(r)
		}
		w.AddRegions(kid, rules)
	}
}

// resultOf returns the expression that a body returns without saying so.
func resultOf(body *Node, rules FlowRules) *Node {
	switch {
	case !body.Is("block", "statement_block"):
		return body
	case !rules.TailResult || body.Last().Has(";"):
		return nil
	}
	return body.Last()
}

func (w Walker) addParameters(function *Node, rules FlowRules) {
	list := cmp.Or(function.Get("parameters"), &Node{})
	if only := function.Get("parameter"); only != nil {
		list = &Node{Kids: []*Node{only}}
	}
	i := int32(0)
	for _, parameter := range list.All() {
		r := syntax.Region{Kind: syntax.InParameter, Start: parameter.Start, End: parameter.End, Index: i}
		name := cmp.Or(parameter.Find("self"), parameter.At(0), parameter)
		switch {
		case parameter.Is("keyword_separator", "positional_separator", "attribute_item"):
			continue
		case i == 0 && lexical.Among(w.Str(name), rules.Receivers):
			r.Kind = syntax.InReceiver
		case parameter.Is("list_splat_pattern", "rest_pattern") || parameter.Has("list_splat_pattern", "rest_pattern"):
			r.Kind = syntax.InRest
		}
		w.AddRegion(r)
		if r.Kind != syntax.InReceiver {
			i++
		}
	}
}
