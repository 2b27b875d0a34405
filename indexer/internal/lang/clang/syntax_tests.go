package clang

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// test declares the test whose macro is token number i. A fixture's members are its own.
func (w *walker) test(i int, body *cst.Node) {
	s := w.source
	macro, first, second := s.at(i), s.at(i+2), s.at(i+4)
	d := w.spanning(graph.KindTest, first, i, s.after(s.afterCall(i)))
	d.Flags = graph.Test
	w.Flags |= graph.TestFile
	switch {
	case first.text[0] == '"':
		d.Name = strings.Trim(first.text, `"`)
	case macro.is("BOOST_FIXTURE_TEST_CASE"):
		d.Owner = w.Named(w.Ident(second.node()))
	case !s.at(i + 3).is(","):
	case second.isWord():
		d.Name, d.Pos, d.Qualified = second.text, second.start, first.text+"."+second.text
	default:
		d.Name, d.Pos = strings.Trim(second.text, `"`), second.start
	}
	if d.Pos != first.start && !macro.is("TEST") {
		d.Owner = w.Named(w.Ident(first.node()))
	}
	w.InFunction(w.Declare(d), func() { w.Children(body) })
}
