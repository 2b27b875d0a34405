package rust

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

var flowRules = cst.FlowRules{
	Regions: map[string]syntax.RegionKind{
		"function_item": syntax.InFunction, "closure_expression": syntax.InFunction,
		"for_expression": syntax.InLoop, "while_expression": syntax.InLoop, "loop_expression": syntax.InLoop,
		"return_expression": syntax.AtReturn, "break_expression": syntax.AtBreak, "continue_expression": syntax.AtContinue,
		"try_expression": syntax.AtSuspend, "await_expression": syntax.AtSuspend,
	},
	Assignments: map[string][2]string{
		"let_declaration": {"pattern", "value"}, "let_condition": {"pattern", "value"}, "for_expression": {"pattern", "value"},
		"assignment_expression": {"left", "right"}, "compound_assignment_expr": {"left", "right"},
	},
	Arguments: "arguments", Markers: []string{"attribute_item"}, Receivers: []string{"self"}, Labels: []string{"label"},
	TailResult: true,
}
