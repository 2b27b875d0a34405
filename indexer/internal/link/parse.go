package link

import (
	"bytes"
	"context"
	"path"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Syntax is the parsed files of a tree. [Link] uses it up.
type Syntax struct {
	tree    *repo.Tree
	files   []*syntax.File // beside tree.Files; nil for one that was not parsed
	refused []graph.Cause  // beside them too: why a parser gave up
}

// Parse runs the syntax pass on every source file, on all cores.
func Parse(ctx context.Context, tree *repo.Tree) (*Syntax, error) {
	s := &Syntax{tree: tree, files: make([]*syntax.File, len(tree.Files)), refused: make([]graph.Cause, len(tree.Files))}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range tree.Files {
		language := lang.ForPath(file.Path)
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

// minified reports whether a file is a bundle whose names mean nothing to a reader.
func minified(file *repo.File) bool {
	const leastSize, meanLine = 8 << 10, 500
	if file.Language != "javascript" {
		return false
	}
	return strings.Contains(path.Base(file.Path), ".min.") ||
		len(file.Text) > leastSize && len(file.Text)/(1+bytes.Count(file.Text, []byte{'\n'})) > meanLine
}

// origin tells whether a file was generated or vendored, by the conventions
// that languages share.
func origin(file *repo.File) (flags graph.FileFlags) {
	const headLines = 12
	n := 0
	for line := range bytes.Lines(file.Text[:min(len(file.Text), 2048)]) {
		if n++; n > headLines {
			break
		}
		if line = bytes.ToLower(bytes.TrimSpace(line)); len(line) == 0 || !bytes.ContainsAny(line[:1], "/#*-<") {
			continue
		}
		warns := bytes.Contains(line, []byte("do not edit")) || bytes.Contains(line, []byte("do not modify"))
		if bytes.Contains(line, []byte("@generated")) || warns && bytes.Contains(line, []byte("generated")) {
			flags |= graph.Generated
		}
	}
	for folder := range strings.SplitSeq(path.Dir(file.Path), "/") {
		switch folder {
		case "vendor", "_vendor", "vendored", "third_party", "third-party", "thirdparty":
			flags |= graph.Vendored
		}
	}
	return flags
}
