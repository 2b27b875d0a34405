package remote

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/config"
	"example.com/codegraph/internal/git"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graphdb"
	"example.com/codegraph/internal/walk"
)

// compareWithCommit returns the files in which a graph differs from a commit, and
// apart from them those that only the working tree had, such as generated ones.
func compareWithCommit(ctx context.Context, database, dir, commit string) (differing, untracked []string, _ error) {
	db, err := graphdb.Open(database)
	if err != nil {
		return nil, nil, err
	}
	defer db.Close()
	files, errFiles := db.Files()
	entries, errEntries := git.Dir(dir).Files(ctx, commit)
	cfg, errConfig := config.Load(dir)
	if err := cmp.Or(errFiles, errEntries, errConfig); err != nil {
		return nil, nil, err
	}
	left := make(map[string]graph.File, len(files))
	for _, f := range files {
		left[f.Path] = f
	}

	walker := cfg.Walker(dir)
	listing, err := walker.Walk(ctx)
	if err != nil {
		return nil, nil, err
	}
	var both []graph.File
	var ids, submodules []string
	for _, e := range entries {
		f, indexed := left[e.Path]
		delete(left, e.Path)
		_, input := slices.BinarySearch(listing.Files, e.Path)
		switch {
		case e.Submodule:
			submodules = append(submodules, e.Path+"/")
		case indexed && f.Tier != graph.TierOmitted:
			both, ids = append(both, f), append(ids, e.ID)
		case !indexed && input:
			if content, _ := walker.Read(e.Path, cfg.MaxFileSize); len(content.Text) > 0 {
				differing = append(differing, e.Path)
			}
		}
	}
	err = git.Dir(dir).Objects(ctx, ids, func(i int, blob []byte) {
		if !bytes.HasPrefix(blob, []byte("version https://git-lfs")) && graph.HashText(walk.Stored(blob)) != both[i].Hash {
			differing = append(differing, both[i].Path)
		}
	})

	for path := range left {
		if slices.ContainsFunc(submodules, func(prefix string) bool { return strings.HasPrefix(path, prefix) }) {
			continue
		}
		if filepath.IsLocal(path) && exists(filepath.Join(dir, path)) {
			untracked = append(untracked, path)
		} else {
			differing = append(differing, path)
		}
	}
	slices.Sort(differing)
	slices.Sort(untracked)
	return differing, untracked, err
}
