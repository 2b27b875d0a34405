package kotlin

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// pairPlatforms makes each actual declaration a part of the expected one, so that
// a use in any source set, and a rename, reach them all.
func (w *walker) pairPlatforms(d *syntax.Decl, whole *cst.Node) {
	is, around := w.modifiers(whole), w.Decl(w.Current())
	if !is["expect"] && !is["actual"] && (around.Identity == "" || around.Forward) {
		return
	}
	words := []string{w.Package, around.Qualified, d.Name}
	if receiver := whole.Find("user_type", "nullable_type"); receiver != nil && receiver.End <= d.Pos {
		words = append(words, "of", w.Str(receiver))
	}
	if d.Kind.Callable() {
		words = append(words, "takes")
	}
	for _, parameter := range whole.Find("function_value_parameters").All("parameter") {
		words = append(words, strings.Join(strings.Fields(w.Str(after(parameter, ":"))), ""))
	}
	d.Identity, d.Forward = strings.Join(words, " "), is["actual"]
}
