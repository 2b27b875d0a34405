// Package tool declares each tool once. A declaration yields the MCP tool, the
// subcommand of "cg query" and the reference page.
//
// A tool is one file and one line of [All]. It turns its arguments into a
// [render.Reply], and leaves paging, budgets and the form of the reply to others.
package tool

import (
	"context"
	"reflect"

	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// All lists the tools in the order in which they are offered.
var All = []*Tool{
	contextTool,
	searchTool,
	textTool,
	sourceTool,
	callersTool,
	calleesTool,
	referencesTool,
	implementationsTool,
	impactTool,
	changeTool,
	reviewTool,
	mapTool,
	outlineTool,
	statusTool,
	pathTool,
	dependenciesTool,
	neighborsTool,
	flowTool,
	routesTool,
	relatedTool,
	similarTool,
	qualityTool,
	sqlTool,
	testsTool,
}

// A Tool is a question that can be asked of a graph.
type Tool struct {
	Name    string
	Core    bool   // listed over MCP by default
	Across  bool   // it answers across the joined repositories; others get the local one alone
	Summary string // an agent reads it in every session, so it is short
	Details string // for the reference page and --help
	Handler Handler
}

// A Call is what a tool runs against.
type Call struct {
	*query.View
	Context context.Context
	Page    render.Page // a tool may fill in a default of its own
	Access  Access
}

// A Handler is a tool's function, made by [handle].
type Handler struct {
	args reflect.Type
	run  func(*Call, any) (*render.Reply, error)
}

// handle wraps a function whose arguments are the fields of A, as [Param] describes.
func handle[A any](run func(*Call, *A) (*render.Reply, error)) Handler {
	return Handler{reflect.TypeFor[A](), func(c *Call, args any) (*render.Reply, error) { return run(c, args.(*A)) }}
}

// Named returns the tool that a name or a synonym stands for, or nil.
func Named(name string) *Tool {
	t, _ := toolMeant(name)
	return t
}

func toolNames() []string {
	names := make([]string, len(All))
	for i, t := range All {
		names[i] = t.Name
	}
	return names
}
