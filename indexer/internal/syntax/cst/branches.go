package cst

import "example.com/codegraph/internal/language/lexical"

// The tokens and the kinds of node, of all grammars, that decide what is a branch.
const (
	branchTokens = "if elif elsif elseif unless guard for foreach while until case when catch catch_keyword except rescue " +
		"and or && || ?? &&= ||= ??="
	// In these, such a token only opens a list of cases, or is part of a type.
	straightKinds = "case case_match when_expression enum_entry impl_item reference_declarator abstract_reference_declarator"
	choiceKinds   = "ternary_expression conditional_expression conditional"
	armKinds      = "match_arm when_entry switch_expression_arm match_conditional_expression match_default_expression"
)

// isBranch reports whether a node's child number i adds a path. Of the arms of a
// match one is always taken, so the first adds none.
func isBranch(n *Node, i int) bool {
	switch kid := n.Kids[i]; {
	case len(kid.Kids) > 0:
		return i > 0 && !n.Kids[i-1].Is("{") && kid.arm
	case kid.Kind == "?":
		return lexical.Among(n.Kind, choiceKinds)
	case kid.Kind == "||" && i > 0 && n.Kids[i-1].Is("(", ",", "=", "move"): // a closure among the tokens of a Rust macro
		return false
	default:
		return kid.branch && !lexical.Among(n.Kind, straightKinds)
	}
}
