package link

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Syntax is the parsed files of a tree.
type Syntax struct {
	tree    *repo.Tree
	files   []*syntax.File // beside tree.Files; nil for one that was not parsed
	refused []graph.Cause  // beside them too: why a parser gave up
}

// Files returns the syntax of each file, which is nil if it was not parsed.
func (s *Syntax) Files() syntax.Files {
	files := syntax.Files{}
	for i, parsed := range s.files {
		files[s.tree.Files[i].Path] = parsed
	}
	return files
}

// Parse runs the syntax pass on every source file, on all cores.
func Parse(ctx context.Context, tree *repo.Tree) (*Syntax, error) {
	s := &Syntax{tree: tree, files: make([]*syntax.File, len(tree.Files)), refused: make([]graph.Cause, len(tree.Files))}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range tree.Files {
		language := lang.ForFile(file)
		if language == nil || file.Binary || file.Omitted != "" || minified(file) {
			continue
		}
		group.Go(func() error {
			if ctx.Err() == nil {
				s.files[i], s.refused[i] = syntax.Attempt(func() *syntax.File { return language.Parse(file.Path, file.Text) })
			}
			return ctx.Err()
		})
	}
	return s, group.Wait()
}
