package tool

import (
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/apidiff"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/serve/internal/downstream"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/review"
)

// A fallout is what some edits break in the other repositories.
type fallout struct {
	*apidiff.Report
	hits     []downstream.Hit
	possible []query.Row
	isUntied bool            // the graph from before does not know its packages
	versions []string        // notes
	users    map[string]bool // the members that depend on the local one
}

// falloutOf judges the edits since a base, or else those given.
func falloutOf(c *Call, edits []review.Edit, base *graphdb.DB) (f *fallout, err error) {
	f = new(fallout)
	if base == nil {
		if f.Report, err = review.API(c.View, edits); err == nil {
			f.find(c.View)
		}
		return f, err
	}
	if f.Report, err = apidiff.Between(base, c.DB.Local.DB); err != nil {
		return nil, err
	}
	// What was removed is only in the base, so that takes the place of the local graph.
	var others []joined.Source
	for _, m := range c.DB.Members[1:] {
		others = append(others, m.Source)
	}
	local := c.DB.Local.Source
	local.DB = base
	db, err := joined.Join(local, others)
	if err != nil {
		return nil, err
	}
	then := query.NewView(db, "", "")
	f.find(then)
	for i := range f.hits {
		carry(c, db, &f.hits[i].Row)
	}
	for i := range f.possible {
		carry(c, db, &f.possible[i])
	}
	return f, then.Finish()
}

func (f *fallout) find(v *query.View) {
	f.hits, f.possible = downstream.Of(v).Hits(f.Breaks)
	f.users = usersOf(v)
	if f.isUntied = !v.DB.IsAlone() && v.DB.Local.Packages == nil; f.isUntied {
		f.Notes = append(f.Notes, "an earlier cg built the graph from before the change, so its users in other repositories are not known; index that commit again")
	}
	f.noteVersions(v)
}

// noteVersions names the users that are hit, and require another version than that from before the change.
func (f *fallout) noteVersions(v *query.View) {
	var packages []joined.Provider
	users := map[joined.Provider][]*graph.File{}
	for _, h := range f.hits {
		p := v.DB.PackageOf(&graph.File{Path: h.Break.Old.Path, Language: h.Break.Language.Name})
		if p.Package != nil && users[p] == nil {
			packages = append(packages, p)
		}
		users[p] = append(users[p], h.File)
	}
	for _, p := range packages {
		f.versions = append(f.versions, versionNotes(v.DB, p, users[p])...)
	}
}

func usersOf(v *query.View) map[string]bool {
	users := map[string]bool{}
	for _, m := range v.DB.Members[1:] {
		users[m.Name] = v.DB.Reaches(m, v.DB.Local)
	}
	return users
}

// carry gives a row of another repository the keys that it has in the call's view.
func carry(c *Call, from *joined.DB, r *query.Row) {
	was := from.MemberOfFile(r.File.Key)
	is := c.DB.Members[slices.Index(from.Members, was)]
	r.File, r.Symbol = c.File(is.FileKey(was.OwnFileKey(r.File.Key))), is.Key(was.OwnKey(r.Symbol))
	if r.Used != 0 {
		r.Used = r.Symbol
	}
}

// addTo puts the fallout into a review, after what is still to do in the local repository.
func (f *fallout) addTo(c *Call, reply *render.Reply) {
	rows, hit := map[header.Verdict][]query.Row{}, map[*apidiff.Break]bool{}
	for _, h := range f.hits {
		role := map[header.Verdict]string{header.Breaks: "broken", header.MayBreak: "may_break"}[h.Verdict]
		h.Fields = []query.Field{
			{Name: "export", Value: h.Break.Name, Mark: lastName(h.Break)}, {Name: query.ReasonField, Value: h.Break.Reason}, {Name: "role", Value: role},
		}
		rows[h.Verdict], hit[h.Break] = append(rows[h.Verdict], h.Row), true
	}
	isProven := f.Notes == nil && len(c.DB.Faults) == 0
	sections := []render.Section{{Title: "broken in other repositories", Style: render.Uses, Rows: rows[header.Breaks], Unproven: !isProven || len(f.hits)+len(f.possible) > 0}}
	if doubtful := rows[header.MayBreak]; doubtful != nil {
		sections = append(sections, render.Section{Title: "may break in other repositories", Style: render.Uses, Rows: doubtful})
	}
	isUrgent := func(s render.Section) bool { return s.Title == "changed" || s.Title == "not yet updated" }
	reply.Sections = slices.Insert(reply.Sections, len(query.Where(reply.Sections, isUrgent)), sections...)
	addPossibleElsewhere(c, reply, f.possible)
	api := f.Summary()
	reply.Fields = append(reply.Fields, query.Field{Name: "breaking", Value: api.Breaking}, query.Field{Name: "may_break", Value: api.MayBreak})
	tally := tallyElsewhere(c, f.users, counted{"broken", rows[header.Breaks]}, counted{"may break", rows[header.MayBreak]}, counted{"possible", query.OnePerLine(f.possible)})
	if f.isUntied {
		tally = "other repositories: not known"
	}
	reply.Lines = slices.Insert(reply.Lines, 1, append([]string{tally}, f.causes(hit)...)...)
	reply.Notes = slices.Concat(f.Notes, f.versions, reply.Notes)
}

// lastName is the end of a break's name that tells it from the others.
func lastName(b *apidiff.Break) string {
	if b.Cause == apidiff.Required && !b.New.External() {
		return "needs " + b.New.Name
	}
	if b.Old.Kind == graph.KindFile || b.Cause == apidiff.Unlisted {
		return b.Name
	}
	return b.Old.Qualified
}

// causes gives a line to each break, first to those that some line elsewhere meets.
func (f *fallout) causes(hit map[*apidiff.Break]bool) []string {
	var met, others []string
	for i := range f.Breaks {
		b := &f.Breaks[i]
		line := fmt.Sprintf("%s: %s: %s", map[header.Verdict]string{header.Breaks: "breaking", header.MayBreak: "may break"}[b.Verdict], b.Name, b.Reason)
		if hit[b] {
			met = append(met, line)
		} else if !b.Private {
			others = append(others, line)
		}
	}
	all := slices.Concat(met, others)
	if len(all) > reviewPlaces {
		return append(all[:reviewPlaces], fmt.Sprintf("public API: %d more in --json", len(all)-reviewPlaces))
	}
	return all
}

// addPossibleElsewhere adds to a reply's possible places, and to as many of them as its text shows.
func addPossibleElsewhere(c *Call, reply *render.Reply, rows []query.Row) {
	if len(rows) == 0 {
		return
	}
	limit := fewPossible
	if i := slices.IndexFunc(reply.Sections, func(s render.Section) bool { return s.Style == render.Possible }); i >= 0 {
		rows, limit = slices.Concat(reply.Sections[i].Rows, rows), limit+reply.Sections[i].Limit
		reply.Sections = slices.Delete(reply.Sections, i, i+1)
	}
	addPossible(c, reply, rows, limit)
}

// counted is rows of one sort.
type counted struct {
	label string
	rows  []query.Row
}

// tallyElsewhere counts rows by repository: "other repositories: cli (3 broken, 1 possible); none in maps".
func tallyElsewhere(c *Call, users map[string]bool, all ...counted) string {
	counts := map[string][]string{}
	for _, sort := range all {
		n := map[string]int{}
		for _, r := range sort.rows {
			n[r.File.Repository]++
		}
		for name, count := range n {
			counts[name] = append(counts[name], fmt.Sprint(count, " ", sort.label))
		}
	}
	var parts, spared, apart []string
	for _, m := range c.DB.Members[1:] {
		switch {
		case counts[m.Name] != nil:
			parts = append(parts, fmt.Sprintf("%s (%s)", m.Name, list(counts[m.Name])))
		case users[m.Name]:
			spared = append(spared, m.Name)
		default:
			apart = append(apart, m.Name)
		}
	}
	if spared != nil {
		parts = append(parts, "no line found in "+some(spared[:min(len(spared), reviewPlaces)], len(spared)))
	}
	if apart != nil {
		parts = append(parts, "no dependence found in "+some(apart[:min(len(apart), examples)], len(apart)))
	}
	if c.DB.Faults != nil {
		parts = append(parts, "not all could be read")
	}
	return "other repositories: " + strings.Join(parts, "; ")
}
