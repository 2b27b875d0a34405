package python

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

func (w *walker) alias(name *cst.Node, value syntax.ExprID) {
	w.Bind(w.Str(name), syntax.Binding{Value: value, Alias: true, Hoisted: true, From: name.Start})
}

// localName returns the name that an import gives, and keeps a second name for
// the same thing from being a second occurrence.
func (w *walker) localName(n *cst.Node) (imported, local *cst.Node) {
	if !n.Is("aliased_import") || n.Get("alias") == nil || n.Get("name") == nil {
		return n, nil
	}
	w.Mark(w.Member(0, n.Get("alias")), graph.UseImport, syntax.Silent)
	return n.Get("name"), n.Get("alias")
}

func (w *walker) module(n *cst.Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	return w.Import(strings.Join(strings.Fields(w.Str(n)), ""), n.Start, n.End)
}

func (w *walker) importStatement(n *cst.Node) {
	for _, part := range n.All() {
		dotted, local := w.localName(part)
		module := w.module(dotted)
		if top := dotted.At(0); local == nil && top != nil { // import a.b binds a
			local, module = top, w.Mark(w.module(top), graph.UseImport, syntax.Silent)
		}
		if local != nil {
			w.alias(local, module)
		}
	}
}

func (w *walker) importFrom(n *cst.Node) {
	module := w.module(n.Get("module_name"))
	for _, part := range n.All() {
		if part.Is("wildcard_import") {
			w.Wildcards = append(w.Wildcards, syntax.Wildcard{From: module, Visible: true, Passed: true})
		} else if part.Field == "name" {
			name, local := w.localName(part)
			local = cmp.Or(local, name)
			imported := w.Mark(w.Member(module, name), graph.UseImport, 0)
			w.Repeat(imported, local)
			w.alias(local, imported)
		}
	}
}
