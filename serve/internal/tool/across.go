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
	users, homes := map[*joined.Member]bool{v.DB.Local: true}, map[graph.FileKey]bool{}
	for _, s := range v.TakeTargets() {
		homes[s.File] = true
	}
	for i := range reply.Sections {
		section := &reply.Sections[i]
		for j := range section.Rows {
			row := &section.Rows[j]
			users[v.DB.MemberOfFile(row.File.Key)] = true
			if section.Style == render.Calls {
				homes[v.Symbol(row.Used).File] = true
			}
		}
		for _, tally := range section.Tallies {
			users[v.DB.MemberOfFile(tally.File.Key)] = true
		}
	}
	delete(homes, 0)
	var packages []joined.Provider
	for _, file := range slices.Sorted(maps.Keys(homes)) {
		if p := v.DB.PackageOf(v.File(file)); p.Package != nil && !slices.Contains(packages, p) {
			packages = append(packages, p)
		}
	}
	listed := query.Where(v.DB.Members, func(m *joined.Member) bool { return users[m] })
	for _, p := range packages {
		for _, note := range slices.Concat(versionNotes(p, listed), rivalNote(v.DB, p), cycleNote(v.DB, p.Member)) {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// versionNotes names the users that require another version of a package than the one at hand, or may do so.
func versionNotes(p joined.Provider, users []*joined.Member) (notes []string) {
	var other, unknown []string
	for _, user := range users {
		for _, r := range user.Requirements(p.Package) {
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
		notes = append(notes, fmt.Sprintf("%s is at %s here; another version is required by %s", p.Package.Name, p.Package.Version, few(other)))
	}
	if unknown != nil {
		notes = append(notes, fmt.Sprintf("%s is at %s here, which may not be that required by %s",
			p.Package.Name, cmp.Or(p.Package.Version, "an unknown version"), few(unknown)))
	}
	return notes
}

// rivalNote says that other members provide a package too.
func rivalNote(db *joined.DB, p joined.Provider) []string {
	all := db.ProvidersOf(p.Package)
	if !slices.ContainsFunc(all, func(other joined.Provider) bool { return other.Member != p.Member }) {
		return nil
	}
	names := make([]string, len(all))
	for i, other := range all {
		names[i] = strings.TrimSpace("@" + other.Name + " " + other.Package.Version)
	}
	return []string{fmt.Sprintf("%s is provided by several artifacts, and its users count for each: %s", p.Package.Name, few(slices.Compact(names)))}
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
	return []string{"a cycle of repositories depend on each other: " + few(names)}
}

// few lists the first of some things, and counts the rest.
func few(all []string) string {
	if len(all) > examples+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(all[:examples], ", "), len(all)-examples)
	}
	return strings.Join(all, ", ")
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
