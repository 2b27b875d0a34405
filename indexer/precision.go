package indexer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
)

// ErrLessPrecise says that an artifact was kept, since the new graph knows less.
var ErrLessPrecise = errors.New("kept the graph, since the new one is less precise")

// CheckPrecision fails with [ErrLessPrecise] if the artifact at next must not replace the one at path unasked.
func CheckPrecision(ctx context.Context, path, next string) error {
	g, err := readPrecision(ctx, next)
	if err != nil {
		return err
	}
	return checkPrecision(ctx, path, g)
}

func checkPrecision(ctx context.Context, path string, g *graph.Graph) error {
	old, err := readPrecision(ctx, path)
	if err != nil {
		return ctx.Err() // what is missing or damaged is not worth keeping
	}
	if loss := lossOf(old, g); loss != "" {
		return remedied{fmt.Errorf("%w: %s", ErrLessPrecise, loss),
			"Answers still follow your edits. `cg pull` gets a newer graph, and `cg index` replaces this one all the same."}
	}
	return nil
}

// readPrecision returns as much of a stored graph as tells how precise it is.
func readPrecision(ctx context.Context, path string) (*graph.Graph, error) {
	database, _, err := artifact.Unpack(ctx, path)
	if err != nil {
		return nil, err
	}
	db, err := graphdb.Open(database)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	inputs, err := db.Meta(graph.MetaInputs)
	if err != nil {
		return nil, err
	}
	g := &graph.Graph{Meta: map[string]string{graph.MetaInputs: inputs}}
	if g.Files, err = db.Files(); err != nil {
		return nil, err
	}
	unread, err := db.Meta(graph.MetaUnread)
	if err != nil || unread == "" {
		return g, err
	}
	return g, json.Unmarshal([]byte(unread), &g.Unread)
}

// lossOf names the first thing that an old graph knows precisely and a new one does not, or is "".
// What the code or the configuration has brought about is no loss.
func lossOf(old, g *graph.Graph) string {
	was, lostLanguage := map[string]*graph.File{}, map[string]bool{}
	for i := range old.Files {
		f := &old.Files[i]
		was[f.Path], lostLanguage[f.Language] = f, lostLanguage[f.Language] || f.Tier == graph.TierPrecise
	}
	for _, f := range g.Files {
		if f.Tier == graph.TierPrecise {
			lostLanguage[f.Language] = false
		}
	}
	untouched := map[string]bool{}
	for _, f := range g.Files {
		before := was[f.Path]
		wasPrecise := before != nil && before.Tier == graph.TierPrecise
		untouched[f.Path] = wasPrecise && before.Hash == f.Hash
		var lost bool
		switch f.Cause {
		case graph.Pending: // the final graph is compared in its turn
		case graph.FileSkipped:
			lost = untouched[f.Path]
		case graph.NoIndexer, graph.Script, graph.NoSwift, graph.UnknownLanguage, graph.Incidental: // an index from elsewhere had covered it
			lost = wasPrecise
		default:
			lost = !f.Cause.Expected() && (wasPrecise || before == nil && lostLanguage[f.Language])
		}
		if lost {
			return fmt.Sprintf("%s (%s)", f.Path, f.Cause.Reason())
		}
	}
	for _, u := range g.Unread {
		wasMissing := slices.ContainsFunc(old.Unread, func(o graph.Unread) bool { return o.Name == u.Name })
		if u.Cause == graph.MissingDeps && !wasMissing && slices.ContainsFunc(u.Files, func(path string) bool { return untouched[path] }) {
			return fmt.Sprintf("%s (%s)", u.Name, u.Cause.Reason())
		}
	}
	return ""
}
