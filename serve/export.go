package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/export"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/viewer"
)

// ExportOptions say what [Server.Export] writes.
type ExportOptions struct {
	Format string // "html", "json", "graphml", "dot", "mermaid" or "sqlite"
	Target string // "" for the whole graph
	Depth  int    // how many steps around Target
	Base   string // for "html", an artifact to compare with
}

// Export writes the graph as it was indexed, or a part of it.
func (s *Server) Export(ctx context.Context, w io.Writer, options ExportOptions) error {
	write := export.Formats[options.Format]
	if write == nil && options.Format != "html" {
		return fmt.Errorf("%w: there is no format %q; the formats are html, json, graphml, dot, mermaid and sqlite", ErrUsage, options.Format)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.load(ctx); err != nil {
		return err
	}
	s.view.LayOver(nil, nil)
	var only map[graph.Key]bool
	if options.Target != "" {
		target, err := s.view.Resolve(options.Target)
		if unclear, ok := errors.AsType[*query.TargetError](err); ok {
			message, _, _ := render.Candidates(s.view, unclear, render.Page{}) // only JSON can fail
			err = &query.TargetError{Kind: unclear.Kind, Problem: message}
		}
		if err != nil {
			return err
		}
		only = export.Around(s.view, target, options.Depth)
	}
	if write == nil {
		base, closeBase, err := openBase(ctx, options.Base)
		if err != nil {
			return err
		}
		defer closeBase()
		return cmp.Or(viewer.Standalone(w, s.view, only, base), s.view.Finish())
	}
	g, err := export.Read(ctx, s.view, only)
	if err := cmp.Or(err, s.view.Finish()); err != nil {
		return err
	}
	return write(w, g)
}
