package indexer

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/walk"
	"example.com/codegraph/internal/graph"
)

// importSCIP merges the files of [Options.SCIP].
func (r *run) importSCIP(ctx context.Context, tree *repo.Tree) error {
	if len(r.SCIP) == 0 {
		return nil
	}
	m := scipread.NewImporter(tree)
	for _, file := range r.SCIP {
		if r.seen != nil {
			r.seen.Read(file)
		}
		beside, _ := filepath.Rel(r.root, filepath.Dir(file)) // only a hint
		err := m.Add(ctx, file, filepath.ToSlash(beside))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return remedied{fmt.Errorf("cannot use %s: %w", file, withoutPath(err)),
				"Give --scip the whole, uncompressed file that a SCIP indexer wrote for this repository."}
		}
	}
	r.imported, r.importedOutside = m.Index(), len(m.Outside) > 0
	r.warnOfDropped(m)
	return nil
}

// readDeclared reads what an indexer of cg.yaml wrote.
func readDeclared(ctx context.Context, tree *repo.Tree, scipPath, base string) (*scipread.Index, error) {
	m := scipread.NewImporter(tree)
	if err := m.Add(ctx, scipPath, base); err != nil {
		return nil, err
	}
	return m.Index(), nil
}

func (r *run) warnOfDropped(m *scipread.Importer) {
	for _, w := range []Warning{
		{string(graph.OutsideRoot), "--scip: dropped documents outside the repository", m.Outside, "", graph.OutsideRoot.Remedy()},
		{"scip-missing", "--scip: dropped documents of files that are gone, ignored or not text", m.Missing, "", graph.StaleIndex.Remedy()},
	} {
		if len(w.Paths) > 0 {
			r.emit(w)
		}
	}
}

// isIndexable is false for prose, and for what was not read.
func isIndexable(f *repo.File) bool {
	language := lang.ForPath(f.Path)
	return !f.Binary && f.Omitted == "" && (language == nil || language.Rules != nil)
}

// addDeclared gives each indexer of cg.yaml its files. Of two that match one, the later has it.
func (r *run) addDeclared(tree *repo.Tree, tasks []schedule.Task) []schedule.Task {
	for i := range r.config.Indexers {
		x := &r.config.Indexers[i]
		u := declaredUnit(tree, x)
		if len(u.Sources) == 0 {
			r.emit(Warning{
				Cause:   "idle-rule",
				Message: fmt.Sprintf("%s:%d: the indexer %s matches no file", r.config.File, x.Line, x.Name),
				Remedy:  "give `files` as globs from the repository's root, of files under its `root`",
			})
			continue
		}
		task := r.task(tree, &unit.Indexer{DependencyRemedy: "give the indexer a `fetch` command in " + r.config.File}, u)
		task.Declared = x
		tasks = append(without(tasks, u.Owns), task)
	}
	return tasks
}

func declaredUnit(tree *repo.Tree, x *config.Indexer) *unit.Unit {
	u := &unit.Unit{Root: x.Root, Language: x.Name}
	for _, f := range tree.Files {
		matches := func(glob string) bool { return walk.Match(glob, f.Path) }
		under := x.Root == "." || strings.HasPrefix(f.Path, x.Root+"/")
		switch {
		case f.Path == path.Join(x.Root, x.Output): // an old one must not pass for this run's
		case under && isIndexable(f) && slices.ContainsFunc(x.Files, matches):
			u.Sources = append(u.Sources, f.Path)
		case under && x.Inputs == nil, slices.ContainsFunc(x.Inputs, matches):
			u.Inputs = append(u.Inputs, f.Path)
		}
	}
	return u
}

// addImported spares the indexer of each unit whose files the imported index
// mostly covers. Its other documents make a unit for each language.
func (r *run) addImported(tree *repo.Tree, tasks []schedule.Task) []schedule.Task {
	if r.imported == nil {
		return tasks
	}
	left := map[string]bool{}
	for _, d := range r.imported.Documents {
		left[d.Path] = isIndexable(tree.File(d.Path))
	}
	for i := range tasks {
		u := tasks[i].Unit
		covered := len(unit.Select(u.Sources, func(file string) bool { return left[file] }))
		tasks[i].Imported = 2*covered >= max(len(u.Sources)-len(u.Excluded), 1)
		if tasks[i].Imported {
			u.Skip = ""
			for _, file := range u.Sources {
				delete(left, file)
			}
		}
	}
	tasks = without(tasks, func(file string) bool { return left[file] })

	units := map[string]*unit.Unit{}
	for _, d := range r.imported.Documents {
		if !left[d.Path] {
			continue
		}
		if units[d.Language] == nil {
			units[d.Language] = &unit.Unit{Root: path.Dir(d.Path), Language: d.Language}
		}
		u := units[d.Language]
		u.Root = unit.Common(u.Root, path.Dir(d.Path))
		u.Sources = append(u.Sources, d.Path)
	}
	for _, language := range slices.Sorted(maps.Keys(units)) {
		tasks = append(tasks, schedule.Task{Unit: units[language], Imported: true})
	}
	if r.importedOutside { // the graph has no file for those, so a unit records them
		tasks = append(tasks, schedule.Task{Unit: &unit.Unit{Root: "..", Language: "scip", Skip: graph.OutsideRoot}})
	}
	return tasks
}

// without takes files from the units that own them, which may still read them.
func without(tasks []schedule.Task, taken func(file string) bool) []schedule.Task {
	return slices.DeleteFunc(tasks, func(t schedule.Task) bool {
		u := t.Unit
		kept := slices.DeleteFunc(slices.Clone(u.Sources), taken)
		if len(kept) == len(u.Sources) {
			return false
		}
		gone := unit.Select(u.Sources, taken)
		u.Inputs = slices.Compact(slices.Sorted(slices.Values(slices.Concat(u.Inputs, gone))))
		u.Sources, u.Excluded = kept, slices.DeleteFunc(slices.Clone(u.Excluded), taken)
		return len(kept) == 0
	})
}
