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
	if export.Formats[options.Format] == nil && options.Format != "html" {
		return fmt.Errorf("%w: there is no format %q; the formats are html, json, graphml, dot, mermaid and sqlite", ErrUsage, options.Format)
	}
	v, done, err := s.borrow(ctx, need{others: options.Format == "html"})
	if err != nil {
		return err
	}
	defer done()
	if options.Format != "html" {
		v = v.Alone()
	} else if s.options.Stderr != nil {
		for _, note := range v.DB.Notes() {
			fmt.Fprintln(s.options.Stderr, "note:", render.Clean(note))
		}
	}
	return v.Until(ctx, func() error { return exportView(ctx, v, w, options) })
}

func exportView(ctx context.Context, v *query.View, w io.Writer, options ExportOptions) error {
	write := export.Formats[options.Format]
	if write != nil || options.Target != "" { // only the whole page shows other repositories
		v = v.Alone()
	}
	var only map[graph.Key]bool
	if options.Target != "" {
		target, err := v.Resolve(options.Target)
		if unclear, ok := errors.AsType[*query.TargetError](err); ok {
			message, _, _, _ := render.Candidates(v, unclear, render.Page{}) // only JSON can fail
			err = &query.TargetError{Kind: unclear.Kind, Problem: message}
		}
		if err != nil {
			return err
		}
		only = export.Around(v, target, options.Depth)
	}
	if write == nil {
		base, closeBase, err := openBase(ctx, options.Base)
		if err != nil {
			return err
		}
		defer closeBase()
		return cmp.Or(viewer.Standalone(w, v, only, base), v.Finish())
	}
	g, err := export.Read(ctx, v, only)
	if err := cmp.Or(err, v.Finish()); err != nil {
		return err
	}
	return write(w, g)
}
