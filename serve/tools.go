package serve

import "example.com/codegraph/serve/internal/tool"

// A Tool describes a question that [Server.Call] answers.
type Tool struct {
	Name, Summary, Details string
	Params                 []Param
}

// A Param describes an argument of a tool.
type Param struct {
	Name, Help string
	Zero       any      // the zero value of its type: string, []string, int or bool
	Enum       []string // the values that it may have; empty for any
	Positional bool     // on a command line, it has no flag
	Required   bool
	Words      bool // on a command line, it is all further words, joined by spaces
}

// Tools describes every tool, and apart from them the arguments that all take.
func Tools() (tools []Tool, common []Param) {
	for _, t := range tool.All {
		tools = append(tools, Tool{t.Name, t.Summary, t.Details, describe(t.Params())})
	}
	return tools, describe(tool.PageParams())
}

func describe(params []tool.Param) []Param {
	described := make([]Param, len(params))
	for i, p := range params {
		if p.Default != "" {
			p.Help += " The default is " + p.Default + "."
		}
		described[i] = Param{p.Name, p.Help, p.Zero, p.Enum, p.Positional, p.Required, p.Words}
	}
	return described
}
