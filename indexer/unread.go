package indexer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// storeUnread completes the list of what the graph was made without, and puts it
// where a reader finds it.
func (r *run) storeUnread(g *graph.Graph, tree *repo.Tree, tasks []schedule.Task) error {
	for i := range g.Unread {
		if u := &g.Unread[i]; u.Cause == graph.MissingDeps {
			u.Remedy = dependencyRemedy(tree, tasks[u.Unit-1], u, r.report.Units[u.Unit-1].fetchFailed)
		}
	}
	return storeList(g, graph.MetaUnread, g.Unread)
}

const fetchRemedy = "check the network and the lock file, and name a private registry in your own settings, so that the fetch succeeds"

func dependencyRemedy(tree *repo.Tree, task schedule.Task, u *graph.Unread, fetchFailed bool) string {
	switch {
	case task.Imported:
		return "install them where the SCIP index is made"
	case task.Indexer.PlatformRemedy != nil && task.Indexer.PlatformRemedy(u.Name) != "":
		return task.Indexer.PlatformRemedy(u.Name)
	case fetchFailed:
		return fetchRemedy
	case task.Indexer.PackageRemedy != nil && !task.Settings.NoFetch:
		return cmp.Or(task.Indexer.PackageRemedy(tree, task.Settings, u.Name, u.Files), task.Indexer.DependencyRemedy)
	}
	return task.Indexer.DependencyRemedy
}

// warnOfUnread names the manifests that do not parse, the aliases that lead nowhere, and the files that do not compile.
func (r *run) warnOfUnread(g *graph.Graph) {
	var faulty []string
	for _, u := range g.Unread {
		w := Warning{Cause: string(u.Cause), Paths: u.Files, Detail: u.Detail, Remedy: u.Remedy}
		switch u.Cause {
		case graph.BrokenManifest:
			w.Message = u.Name + " does not parse, so the imports that depend on it may be unresolved"
		case graph.UnresolvedImport:
			w.Message = fmt.Sprintf("imports of %q lead to no file, so uses through them are missing", u.Name)
			if i := slices.IndexFunc(g.Unread, func(m graph.Unread) bool { return m.Cause == graph.BrokenManifest && governs(m.Name, u.Files[0]) }); i >= 0 {
				w.Remedy = "mend " + g.Unread[i].Name + "; if that is not enough, " + w.Remedy
			}
		case graph.CompileErrors:
			faulty = append(faulty, u.Name)
			continue
		default:
			continue
		}
		r.emit(w)
	}
	if cause := graph.CompileErrors; len(faulty) > 0 {
		r.emit(Warning{Cause: string(cause), Message: cause.Reason(), Paths: faulty, Remedy: cause.Remedy()})
	}
}

// governs reports whether a manifest lies in a folder above a file.
func governs(manifest, file string) bool {
	return strings.HasPrefix(file, manifest[:strings.LastIndexByte(manifest, '/')+1])
}

// missingPackages names those of a unit, the most imported first, and joins their remedies.
func missingPackages(g *graph.Graph, place int) (list, remedy string) {
	const most = 12
	missing := slices.DeleteFunc(slices.Clone(g.Unread), func(u graph.Unread) bool { return u.Unit != place || u.Cause != graph.MissingDeps })
	slices.SortStableFunc(missing, func(a, b graph.Unread) int { return cmp.Compare(len(b.Files), len(a.Files)) })
	var names, remedies []string
	for _, u := range missing[:min(len(missing), most)] {
		names = append(names, u.Name)
		if !slices.Contains(remedies, u.Remedy) {
			remedies = append(remedies, u.Remedy)
		}
	}
	list = strings.Join(names, ", ")
	if len(missing) > most {
		list += fmt.Sprintf(" and %d more, which `cg query status --json` lists", len(missing)-most)
	}
	return list, strings.Join(remedies, "; also, ")
}
