package indexer

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/walk"
	"example.com/codegraph/internal/graph"
)

// warnOfSkipped names what the scan left out that a user may expect to find.
func (r *run) warnOfSkipped(skipped []walk.Skip) {
	var links, special, badNames, unreadable, untracked, sparse, likelySecret []string
	var detail string
	for _, s := range skipped {
		switch s.Reason {
		case walk.Symlink:
			// What a link points to inside the root is indexed under its own path.
			path := filepath.Join(r.root, s.Path)
			if _, err := os.Stat(path); err != nil || !config.Inside(r.root, path) {
				links = append(links, s.Path)
			}
		case walk.Special:
			special = append(special, s.Path)
		case walk.BadName:
			badNames = append(badNames, fmt.Sprintf("%q", s.Path))
		case walk.Unreadable:
			unreadable, detail = append(unreadable, s.Path), s.Err.Error()
		case walk.Untracked:
			// These take effect all the same.
			name := filepath.Base(s.Path)
			isSetting := slices.Contains(config.Names, name) || slices.Contains([]string{"cg.lock", ".cgignore", ".gitignore"}, name)
			if !isSetting && !slices.Contains(r.Unremarked, s.Path) {
				untracked = append(untracked, s.Path)
			}
		case walk.LikelySecret:
			likelySecret = append(likelySecret, s.Path)
		case walk.Sparse:
			sparse = append(sparse, s.Path)
		case walk.Mistyped:
			r.emit(Warning{
				Cause: "mistyped-rule", Message: fmt.Sprintf("%s: %q matches nothing, since %s; it seems meant for", s.Rule.Place, s.Rule.Text, s.Rule.Cause),
				Paths: s.Rule.Paths, Remedy: "correct it, or delete it",
			})
		}
	}
	for _, w := range []Warning{
		{"symlink", "skipped symbolic links that loop, lead nowhere or leave the repository", links, "",
			"copy what they point to into the repository, or list them in .cgignore"},
		{"special-file", "skipped pipes, sockets or devices", special, "", "list them in .cgignore"},
		{"bad-name", "skipped files whose names are not UTF-8", badNames, "", "rename them"},
		{string(graph.Unreadable), "skipped files that could not be read", unreadable, detail, graph.Unreadable.Remedy()},
		{string(graph.Untracked), "left out files that git does not track and that are no source code", untracked, "",
			"`git add` those that belong in the graph, and have git or .cgignore ignore the others"},
		{"likely-secret", "left out files that are named like credentials", likelySecret, "",
			"in .cgignore, take back those that are none with a line such as `!token.json`, or list them to confirm"},
		{string(graph.NotCheckedOut), "could not read files that are " + graph.NotCheckedOut.Reason(), sparse, "",
			"check them out with `git sparse-checkout add`, or list them in .cgignore"},
	} {
		if len(w.Paths) > 0 {
			r.emit(w)
		}
	}
}

// warnOfGaps reports what fell short of the precise tier, and returns how many
// of those gaps a strict run refuses.
func (r *run) warnOfGaps(g *graph.Graph, tasks []schedule.Task) (refused int) {
	files := make([]map[graph.Cause][]string, len(g.Units)+1) // by unit; the first is for none
	for _, f := range g.Files {
		if !f.Cause.Expected() && (f.Tier != graph.TierSyntax || r.isRequired(tasks, f.Unit)) {
			refused++
		}
		owner := f.Unit
		switch {
		case f.Cause == graph.TooLarge && f.Language != "", f.Cause == graph.TooComplex, f.Cause == graph.DamagedDocument:
			owner = 0
		case f.Cause.Expected() || f.Cause == graph.Unreadable: // the scan has warned of those
			continue
		}
		if files[owner] == nil {
			files[owner] = map[graph.Cause][]string{}
		}
		files[owner][f.Cause] = append(files[owner][f.Cause], f.Path)
	}
	r.warnOfFiles("", files[0], "")
	r.warnOfUnread(g)
	for i, linked := range g.Units {
		if !linked.Cause.Expected() && r.isRequired(tasks, i+1) {
			refused++
		}
		name := unitName(linked.Language, linked.Root)
		missing, remedy := missingPackages(g, i+1)
		if r.warnOfUnit(name, &r.report.Units[i], tasks[i], missing, remedy) {
			delete(files[i+1], linked.Cause)
		}
		r.warnOfFiles(name, files[i+1], r.report.Units[i].lacking)
	}
	return refused
}

// isRequired reports whether a strict run holds a unit, counted from 1, to the precise tier. An optional
// toolchain counts only as its image, which someone asked for: a machine may have the compiler by chance.
func (r *run) isRequired(tasks []schedule.Task, unit int) bool {
	return unit == 0 || tasks[unit-1].Indexer == nil || tasks[unit-1].Indexer.Optional == "" || r.report.Units[unit-1].Runtime == schedule.Container
}

func unitName(language, root string) string { return language + " in " + root + ": " }

// warnOfUnit reports whether it has said all there is to say of the unit's cause.
func (r *run) warnOfUnit(name string, u *Unit, task schedule.Task, missing, remedy string) bool {
	cause := graph.Cause(u.Cause)
	w := Warning{Cause: u.Cause, Detail: u.detail, Remedy: cause.Remedy()}
	switch {
	case cause == graph.RuntimeNone && !r.Strict: // as asked for
		return true
	case cause == graph.StaleIndex: // its files are named
		return false
	case !cause.Expected() && u.Status != string(graph.Partial):
		w.Message = name + cause.Reason() + ", so its calls are only inferred from syntax"
		// The stored remedies are for a reader, who has no log.
		switch cause {
		case graph.IndexerFailed:
			w.Remedy = "mend the build, try another --runtime, or set `skip` for this unit in cg.yaml"
		case graph.BadIndex:
			w.Remedy = "try another --runtime, or remove the cache's toolchains folder to install the indexer afresh"
		}
		if x := task.Declared; x != nil && (cause == graph.IndexerFailed || cause == graph.BadIndex || cause == graph.NoToolchain) {
			w.Remedy = fmt.Sprintf("check the indexer at %s:%d, which must write %s", r.config.File, x.Line, x.Output)
		}
	case cause == graph.MissingDeps, missing != "":
		w.Cause = string(graph.MissingDeps)
		w.Message = name + "calls into or through these packages are not precise, as they were not read: " + missing
		w.Remedy = remedy
	case u.fetchFailed:
		r.emit(Warning{"fetch-failed", name + "its dependencies could not be fetched", nil, u.detail, fetchRemedy})
		return false
	default:
		return false
	}
	r.emit(w)
	return w.Cause == u.Cause
}

// warnOfFiles names files by their cause. For those that had no toolchain, lacking says why.
func (r *run) warnOfFiles(name string, files map[graph.Cause][]string, lacking string) {
	for _, cause := range slices.Sorted(maps.Keys(files)) {
		message, detail := name+cause.Reason(), ""
		switch cause {
		case graph.NoToolchain:
			message, detail = message+" for some files, so their calls are only inferred from syntax", lacking
		case graph.TooLarge:
			message = "skipped source files " + message
		case graph.DamagedDocument:
			message = "skipped documents that are " + message
		case graph.TooComplex, graph.ParserFault:
			message = "left out the symbols of files that are " + message
		}
		r.emit(Warning{Cause: string(cause), Message: message, Paths: files[cause], Detail: detail, Remedy: cause.Remedy()})
	}
}
