package serve

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/joined"
)

// join opens other repositories' artifacts beside the local graph.
func join(ctx context.Context, local joined.Source, paths []string) (*joined.DB, error) {
	var others []joined.Source
	for _, path := range paths {
		database, info, err := artifact.Unpack(ctx, path)
		if err != nil {
			return nil, err
		}
		db, err := graphdb.Open(database)
		if err != nil {
			return nil, err
		}
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		others = append(others, joined.Source{DB: db, Name: name, Digest: info.Digest})
	}
	return joined.Join(local, others)
}

func closeAll(db *joined.DB) (err error) {
	for _, m := range db.Members {
		err = errors.Join(err, m.DB.Close())
	}
	return err
}
