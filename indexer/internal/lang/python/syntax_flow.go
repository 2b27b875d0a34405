package python

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

var flowRules = cst.FlowRules{
	Regions: map[string]syntax.RegionKind{
		"function_definition": syntax.InFunction, "lambda": syntax.InFunction,
		"for_statement": syntax.InLoop, "while_statement": syntax.InLoop,
		"return_statement": syntax.AtReturn, "break_statement": syntax.AtBreak, "continue_statement": syntax.AtContinue,
		"await": syntax.AtSuspend, "yield": syntax.AtSuspend,
	},
	Assignments: map[string][2]string{
		"assignment": {"left", "right"}, "augmented_assignment": {"left", "right"}, "named_expression": {"name", "value"},
		"for_statement": {"left", "right"}, "for_in_clause": {"left", "right"},
	},
	Arguments: "argument_list", Keyword: "keyword_argument", Rests: []string{"list_splat_pattern"},
	Markers: []string{"keyword_separator", "positional_separator"}, Receivers: []string{"self", "cls"},
}
