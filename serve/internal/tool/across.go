package tool

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// acrossNotes says what a reader should know of the packages that a reply is about, and of their users in it.
func acrossNotes(v *query.View, reply *render.Reply) (notes []string) {
	if v.DB.IsAlone() {
		return nil
	}
	var shown []*graph.File
	homes := map[graph.FileKey]bool{}
	for _, target := range v.TakeTargets() {
		for _, s := range v.Real(target) {
			homes[s.File] = true
		}
	}
	for i := range reply.Sections {
		section := &reply.Sections[i]
		for j := range section.Rows {
			row := &section.Rows[j]
			if shown = append(shown, row.File); section.Style == render.Calls {
				homes[v.Symbol(row.Used).File] = true
			}
		}
		for _, tally := range section.Tallies {
			shown = append(shown, tally.File)
		}
	}
	delete(homes, 0)
	shown = slices.Compact(shown)
	if !slices.ContainsFunc(shown, func(f *graph.File) bool { return f.Repository == "" }) {
		shown = append(shown, new(graph.File)) // whoever asks is a user too
	}
	var asked []*graph.File
	for _, file := range slices.Sorted(maps.Keys(homes)) {
		asked = append(asked, v.File(file))
	}
	about, met := packagesOf(v.DB, asked), packagesOf(v.DB, shown)
	for _, p := range about {
		notes = slices.Concat(notes, versionNotes(v.DB, p, shown), rivalNote(v.DB, p), cycleNote(v.DB, p.Member))
	}
	for _, p := range met {
		if !slices.Contains(about, p) { // the target may be the user, as when a library calls back
			notes = append(notes, versionNotes(v.DB, p, asked)...)
		}
	}
	return withoutRepeats(append(notes, rivalsAmong(v.DB, met)...))
}

// packagesOf returns the packages that hold some files, each once.
func packagesOf(db *joined.DB, files []*graph.File) (packages []joined.Provider) {
	seen := map[*graph.Package]bool{nil: true}
	for _, f := range files {
		if p := db.PackageOf(f); !seen[p.Package] {
			seen[p.Package], packages = true, append(packages, p)
		}
	}
	return packages
}

// rivalsAmong explains why a list has the same code twice.
func rivalsAmong(db *joined.DB, packages []joined.Provider) (notes []string) {
	seen := map[string]int{}
	for _, p := range packages {
		if seen[p.Package.Name]++; seen[p.Package.Name] == 2 {
			notes = append(notes, rivalNote(db, p)...)
		}
	}
	return notes
}

// candidateNotes is [rivalsAmong] for the matches of an ambiguous name.
func candidateNotes(v *query.View, candidates []query.Target) []string {
	files := make([]*graph.File, len(candidates))
	for i, t := range candidates {
		files[i] = v.FileOf(t[0])
	}
	return rivalsAmong(v.DB, packagesOf(v.DB, files))
}

// estateNotes says which packages several artifacts provide, and which repositories are in a cycle.
func estateNotes(db *joined.DB) (notes []string) {
	for _, m := range db.Members {
		for i := 0; m.Packages != nil && i < len(m.Packages.Provided); i++ {
			notes = append(notes, rivalNote(db, joined.Provider{Member: m, Package: &m.Packages.Provided[i]})...)
		}
		notes = append(notes, cycleNote(db, m)...)
	}
	return withoutRepeats(notes)
}

func withoutRepeats(notes []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(notes, func(note string) (again bool) {
		again, seen[note] = seen[note], true
		return again
	})
}

// versionNotes names the repositories that, for some of their files, require another version of a package than the one at hand, or may do so.
func versionNotes(db *joined.DB, p joined.Provider, users []*graph.File) (notes []string) {
	var other, unknown []string
	seen := map[*graph.Requirement]bool{}
	for _, file := range users {
		user := db.MemberOfFile(file.Key)
		for _, r := range user.RequirementsAt(p.Package, file) {
			if seen[r] {
				continue
			}
			seen[r] = true
			wanted, admits, known := r.Takes(p.Package.Version)
			switch text := fmt.Sprintf("@%s (%s)", user.Name, wanted); {
			case user == p.Member, wanted == "", admits, slices.Contains(other, text), slices.Contains(unknown, text):
			case known:
				other = append(other, text)
			default:
				unknown = append(unknown, text)
			}
		}
	}
	if other != nil {
		notes = append(notes, fmt.Sprintf("%s is at %s here; another version is required by %s", p.Package.Name, p.Package.Version, joined.Few(other)))
	}
	if unknown != nil {
		notes = append(notes, fmt.Sprintf("%s is at %s here, which may not be that required by %s",
			p.Package.Name, cmp.Or(p.Package.Version, "an unknown version"), joined.Few(unknown)))
	}
	return notes
}

// rivalNote says that other members provide a package too.
func rivalNote(db *joined.DB, p joined.Provider) []string {
	name, all := db.Rivals(p)
	if all == nil {
		return nil
	}
	names := make([]string, len(all))
	for i, other := range all {
		names[i] = strings.TrimSpace("@" + other.Name + " " + other.Package.Version)
	}
	return []string{fmt.Sprintf("%s is provided by several artifacts, and its users count for each: %s", name, joined.Few(slices.Compact(names)))}
}

// cycleNote says that a member depends on others that depend on it.
func cycleNote(db *joined.DB, m *joined.Member) []string {
	var names []string
	for _, other := range db.Members {
		if db.Reaches(m, other) && db.Reaches(other, m) {
			names = append(names, "@"+other.Name)
		}
	}
	if len(names) < 2 {
		return nil
	}
	return []string{"these repositories depend on each other, in a cycle: " + joined.Few(names)}
}

// aloneNote is for a tool that reads only the local repository while others are joined.
const aloneNote = "other repositories were not read: callers, references, search and impact read them"

// elsewhere explains a target that a tool which reads only the local repository did not find, if another has it.
func elsewhere(all *query.View, tool string, err error) error {
	e, ok := errors.AsType[*query.TargetError](err)
	if !ok || all.DB.IsAlone() || e.Target == "" {
		return err
	}
	t, unclear := all.Resolve(e.Target)
	if unclear != nil || all.DB.MemberOf(t[0].Key).IsLocal() {
		return err
	}
	return &query.TargetError{
		Kind: query.ErrNotFound, Target: e.Target,
		Problem: fmt.Sprintf("%s reads only the local repository; for %s use source, callers or impact", tool, t.ID()),
	}
}
