package serve

import (
	"context"
	"io"

	"example.com/codegraph/serve/internal/mcp"
	"example.com/codegraph/serve/internal/tool"
)

// MCPOptions say how a server presents itself over the Model Context Protocol.
type MCPOptions struct {
	AllTools bool               // list every tool, not only the core ones
	Version  string             // of the program
	Explain  func(error) string // words a failed call for the client; nil for the error's own text
}

// ServeMCP answers the messages on in, one to a line, until in ends or ctx does.
// Calls that are under way when in ends are still answered.
func (s *Server) ServeMCP(ctx context.Context, in io.Reader, out io.Writer, options MCPOptions) error {
	h := &mcp.Handler{Call: s.Call, Version: options.Version, Explain: options.Explain}
	for _, t := range tool.All {
		if t.Core || options.AllTools {
			h.Tools = append(h.Tools, t)
		}
	}
	return h.ServeStdio(ctx, in, out)
}
