package cst

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/language/spelling"
)

// A lexeme says what a kind of node means for the words in it.
type lexeme struct {
	isPassage bool
	passage   spelling.PassageKind
	role      syntax.Role // of the word that it starts with
	inner     syntax.Role // of its children, where they have none
	statement bool        // a string that is all of it is a doc comment
	reserves  bool        // no word in it names a symbol, but for the sites
}

// The kinds of node, as the grammars name them. Those that one name serves in two grammars agree.
const (
	literalKinds = "string template_string regex interpreted_string_literal raw_string_literal rune_literal string_literal " +
		"char_literal character_literal verbatim_string_literal interpolated_string_expression encapsed_string heredoc nowdoc " +
		"heredoc_body line_string_literal multi_line_string_literal regex_literal simple_symbol delimited_symbol " +
		"bare_string bare_symbol subshell shell_command_expression"
	reservingKinds = "package_clause package_declaration package_header label_name statement_identifier label lifetime " +
		"predefined_type primitive_type heredoc_beginning heredoc_end hash_bang_line shebang_line"
	tagKinds       = "jsx_attribute jsx_opening_element jsx_closing_element jsx_self_closing_element"
	keyedKinds     = "property_identifier hash_key_symbol"
	shorthandKinds = "shorthand_property_identifier shorthand_property_identifier_pattern shorthand_field_identifier"
)

func lexemeOf(kind string, named bool) lexeme {
	switch {
	case !named:
		return lexeme{role: syntax.Reserved}
	case strings.HasSuffix(kind, "comment"), kind == "jsx_text":
		return lexeme{isPassage: true, passage: spelling.Comment}
	case kind == "text": // what PHP prints
		return lexeme{isPassage: true, passage: spelling.Markup}
	case lexical.Among(kind, literalKinds):
		return lexeme{isPassage: true, passage: spelling.Literal}
	case lexical.Among(kind, reservingKinds):
		return lexeme{reserves: true}
	case lexical.Among(kind, tagKinds):
		return lexeme{inner: syntax.Reserved}
	case lexical.Among(kind, keyedKinds):
		return lexeme{role: syntax.Keyed}
	case lexical.Among(kind, shorthandKinds):
		return lexeme{role: syntax.Shorthand}
	case kind == "expression_statement":
		return lexeme{statement: true}
	case kind == "shorthand_field_initializer":
		return lexeme{inner: syntax.Shorthand}
	}
	return lexeme{}
}

// noteLexeme tells the builder what a node, inside one of the kind outer, says of its words.
func (c *copier) noteLexeme(l, outer lexeme, start, end int32) {
	switch {
	case start < c.passed, start == end:
	case l.isPassage:
		if outer.statement && strings.ContainsAny(c.builder.Text[start:start+1], `"'r`) {
			l.passage = spelling.Comment
		}
		c.builder.Passage(l.passage, start, end)
		c.passed = end
	case l.reserves:
		for at := range spelling.Words(c.builder.Text, int(start), int(end)) {
			c.builder.Role(int32(at), syntax.Reserved)
		}
	case outer.inner != syntax.Loose:
		c.builder.Role(start, outer.inner)
	case l.role != syntax.Loose:
		c.builder.Role(start, l.role)
	}
}
