package typescript

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

var flowRules = cst.FlowRules{
	Regions: map[string]syntax.RegionKind{
		"function_declaration": syntax.InFunction, "generator_function_declaration": syntax.InFunction,
		"function_expression": syntax.InFunction, "generator_function": syntax.InFunction,
		"arrow_function": syntax.InFunction, "method_definition": syntax.InFunction,
		"for_statement": syntax.InLoop, "for_in_statement": syntax.InLoop, "while_statement": syntax.InLoop, "do_statement": syntax.InLoop,
		"switch_statement": syntax.InSwitch, "labeled_statement": syntax.InLabel,
		"return_statement": syntax.AtReturn, "break_statement": syntax.AtBreak, "continue_statement": syntax.AtContinue,
		"await_expression": syntax.AtSuspend, "yield_expression": syntax.AtSuspend,
	},
	Assignments: map[string][2]string{
		"variable_declarator": {"name", "value"}, "for_in_statement": {"left", "right"}, "update_expression": {"argument", "none"},
		"assignment_expression": {"left", "right"}, "augmented_assignment_expression": {"left", "right"},
	},
	Arguments: "arguments", Rests: []string{"rest_pattern"}, Receivers: []string{"this"}, Labels: []string{"statement_identifier"},
}
