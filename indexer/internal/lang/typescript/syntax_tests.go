package typescript

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// testBlock declares a call such as it("…", f) or describe.each(…)("…", f), or
// returns zero.
func (w *walker) testBlock(call *cst.Node) syntax.DeclID {
	arguments := call.Get("arguments")
	title := arguments.At(0)
	if !title.Is("string", "template_string") || title.End-title.Start <= 2 || arguments.At(1) == nil {
		return 0
	}
	isTest, isGroup := w.testCallee(call.Get("function"))
	hasBody := slices.ContainsFunc(arguments.Kids, isFunction)
	if !isTest && !isGroup || !hasBody && w.Flags&graph.TestFile == 0 {
		return 0
	}
	d := w.NewDecl(graph.KindTest, title, call, nil)
	d.Name = strings.NewReplacer(`\'`, `'`, `\"`, `"`, `\\`, `\`, "\n", " ").Replace(d.Name[1 : len(d.Name)-1])
	d.Qualified, d.Signature = d.Name, w.Signature(call.Start, title.End)+")"
	d.Flags = cst.Flag(isTest, graph.Test)
	return w.Declare(d)
}

func (w *walker) testCallee(n *cst.Node) (isTest, isGroup bool) {
	for n.Is("member_expression", "call_expression") {
		switch w.Str(n.Get("property")) {
		case "describe", "suite":
			isGroup = true
		case "", "only", "skip", "each", "for", "serial", "concurrent", "sequential", "parallel", "failing", "fails",
			"fail", "fixme", "todo", "skipIf", "runIf", "test":
		default: // a hook, a step or another object's method
			return false, false
		}
		n = n.At(0)
	}
	switch w.Str(n) {
	case "test", "it", "specify", "fit", "xit", "xtest", "Deno":
		return !isGroup, isGroup
	case "describe", "suite", "context", "fdescribe", "xdescribe":
		return false, true
	}
	return false, false
}
