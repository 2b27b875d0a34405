package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdiff"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/review"
)

var reviewTool = &Tool{
	Name:    "review",
	Core:    true,
	Across:  true,
	Summary: "For edits since indexing, or a diff: changed symbols, callers not yet updated, what is affected, tests to run.",
	Details: "It needs no git. A diff may be applied already or not. In JSON each row has a `role`: `changed` (with `change` and `untested`), " +
		"`outdated`, `affected` (a direct caller with its `call_lines`), `mention` or `test`; the reply adds `files`, `removed`, `outside`, `commands` and `nearest_commands` as in `tests`, and `unreviewed` for uncommitted files that are already indexed. " +
		"With `--with` the roles `broken` and `may_break` mark [other repositories' lines](repositories.md#breaking-changes), and the reply adds `breaking` and `may_break`. See [querying.md](querying.md#review).",
	Handler: handle(reviewOf),
}

type reviewArgs struct {
	Diff   string `help:"A unified diff, or its path."`
	Base   string `help:"An older artifact."`
	Format string `enum:"text,markdown" help:"Of the reply."`
}

// What a review follows, and what its text lists unless more is asked for.
const (
	reviewDepth    = 3
	reviewAffected = 10
	reviewPlaces   = 12
)

func reviewOf(c *Call, args *reviewArgs) (*render.Reply, error) {
	base, err := reviewBase(c, args)
	if err != nil {
		return nil, err
	}
	if base != nil {
		defer base.Close()
	}
	edits, err := reviewEdits(c.alone(), args, base)
	if err != nil {
		return nil, err
	}
	reply := reviewHere(c.alone(), args, edits)
	if c.DB.IsAlone() && c.DB.Faults == nil {
		return reply, nil
	}
	f, err := falloutOf(c, edits, base)
	if err != nil {
		return nil, err
	}
	isUnreviewed := func(field query.Field) bool { return field.Name == "unreviewed" }
	if args.Diff == "" && base == nil && (len(edits) == 0 || slices.ContainsFunc(reply.Fields, isUnreviewed)) {
		f.Notes = append(f.Notes, "what is already indexed was not judged for other repositories; give an artifact from before as --base, or the change as --diff")
	}
	f.addTo(c, reply)
	return reply, nil
}

// reviewHere says what edits mean for the local repository.
func reviewHere(c *Call, args *reviewArgs, edits []review.Edit) *render.Reply {
	r := review.Of(c.View, edits)
	reply := &render.Reply{Markdown: args.Format == "markdown", Lines: []string{
		fmt.Sprintf("review of %s: %s changed", render.Count(len(edits), "file"), render.Count(len(r.Changed)+len(r.Removed), "symbol")),
	}}
	add := func(title, role string, style render.Style, rows []query.Row, limit int) {
		for i := range rows {
			rows[i].Fields = append(rows[i].Fields, query.Field{Name: "role", Value: role})
		}
		if c.Page.Budget != 0 {
			limit = 0
		}
		rows = c.Present(rows)
		if len(rows) > 0 {
			reply.Sections = append(reply.Sections, render.Section{Title: title, Style: style, Rows: rows, Limit: limit})
		}
	}
	cover := reach.CoverEdits(c.View, r.Edits)
	cover.Rank(c.View, review.Written(edits))
	if *args == (reviewArgs{}) && c.Page == (render.Page{}) {
		if renames, done := review.Renames(c.View, edits); renames != nil {
			return reviewOfRenames(c, len(edits), renames, done, cover)
		}
	}
	affected := slices.DeleteFunc(reach.Affected(c.View, r.Edits, reviewDepth), func(s reach.Reached) bool { return c.File(s.File).Flags&graph.TestFile != 0 })
	direct := 0
	for direct < len(affected) && affected[direct].Distance == 1 {
		direct++
	}
	changed, short := changedRows(c, r.Changed, cover), c.wantsShort() && !reply.Markdown
	shownAffected, shownTests := max(direct, reviewAffected), firstTests
	if short {
		shownAffected, shownTests = max(direct, examples), examples
		if n := cover.DropClientTests(c.View); n > 0 {
			reply.Notes = append(reply.Notes, fmt.Sprintf("--full adds %s of the front end that only its requests lead to", render.Count(n, "test")))
		}
	}
	add("changed", "changed", render.Reasons, changed, 0)
	sections := len(reply.Sections)
	add("not yet updated", "outdated", render.Uses, r.Outdated, 0)
	if short && r.Broken != nil && len(reply.Sections) == sections {
		reply.Sections = append(reply.Sections, render.Section{Title: "not yet updated", Style: render.Uses, Unproven: true})
	}
	add("affected [distance]", "affected", render.Reasons, withCallLines(c, affected[:direct], distanceRows(c, affected)), limitIfLong(len(affected), shownAffected))
	add(newCodeTitle, "mention", render.Uses, newUses(c, r.Seeds), reviewAffected)
	add("tests [distance]", "test", render.Reasons, distanceRows(c, cover.Tests), limitIfLong(len(cover.Tests), shownTests))
	sections = len(reply.Sections)
	addSoftLinks(c, reply, r.Seeds, affected)
	if short && len(reply.Sections) > sections {
		reply.Sections[sections].Limit = examples
	}
	broken := keysOf(c.WithContents(r.Broken))
	addNearPossible(c, reply, cover.Possible, "of code that the edits reach", func(r query.Row) bool { return broken[r.Used] || !short })
	addCommands(c, reply, cover)
	addUnmatched(reply, r.Unmatched)
	addRemoved(reply, r.Removed)
	addFiles(reply, edits, args.Base != "")
	if args.Diff == "" && args.Base == "" {
		addUnreviewed(c, reply, len(edits))
	}
	return reply
}

// limitIfLong returns the limit of a list, which is none if it is short anyway.
func limitIfLong(rows, limit int) int {
	if rows <= reviewAffected {
		return 0
	}
	return limit
}

func changedRows(c *Call, changes []graphdiff.Change, cover *reach.Coverage) (rows []query.Row) {
	for _, change := range changes {
		s := c.Symbol(change.New.Key)
		row, reason := c.SymbolRow(s), string(change.How)
		untested := change.How != graphdiff.Comment && review.NeedsTest(c.View, s) && !cover.Tested[s.Key] && !cover.Unsure[s.Key]
		row.Fields = []query.Field{{Name: "change", Value: change.How}, {Name: "untested", Value: untested}}
		if untested {
			row.Fields[1].Mark = "no test reaches it"
		}
		if change.How == graphdiff.Signature {
			reason += " now " + change.New.Signature
			row.Fields = append(row.Fields, query.Field{Name: "old_signature", Value: change.Old.Signature})
		}
		row.Fields = append(row.Fields, query.Field{Name: query.ReasonField, Value: reason})
		rows = append(rows, row)
	}
	query.Sort(rows)
	return rows
}

func distanceRows(c *Call, reached []reach.Reached) []query.Row {
	rows := reach.Rows(c.View, reached)
	for i := range rows {
		rows[i].Fields[0].Mark = fmt.Sprint(reached[i].Distance)
	}
	return rows
}

func addCommands(c *Call, reply *render.Reply, cover *reach.Coverage) {
	commands := coverageCommands(c, reply, cover)
	reply.Fields = append(reply.Fields, query.Field{Name: "commands", Value: append([]string{}, commands...)})
	addFirstCommands(c, reply, cover, commands)
	reply.Lines = append(reply.Lines, prefixed("run: ", commands)...)
	if len(commands) == 0 && len(cover.Tests) > 0 {
		reply.Notes = append(reply.Notes, "no command is known that runs the tests")
	}
}

func addRemoved(reply *render.Reply, removed []*graph.Symbol) {
	ids := []string{}
	for _, s := range removed {
		ids = append(ids, s.ID())
	}
	reply.Fields = append(reply.Fields, query.Field{Name: "removed", Value: ids})
	addPlaces(reply, "removed", ids)
}

func addUnmatched(reply *render.Reply, all []review.Mismatch) {
	var pairs []string
	for _, m := range all[:min(len(all), reviewPlaces)] {
		pairs = append(pairs, m.Method.Qualified+" and "+m.Base.ID())
	}
	if pairs != nil {
		reply.Notes = append(reply.Notes, "these may no longer match, which matters where the type is used as the interface: "+some(pairs, len(all)))
	}
}

type reviewedFile struct {
	Path   string `json:"path"`
	Status string `json:"status"`
	From   string `json:"from,omitempty"`
	Opaque string `json:"unknown_lines,omitempty"`
}

type outsideHunk struct {
	File    string `json:"file"`
	From    int32  `json:"start_line"`
	To      int32  `json:"end_line"`
	Deleted bool   `json:"deleted,omitempty"`
}

func addFiles(reply *render.Reply, edits []review.Edit, hasBase bool) {
	files, hunks := []reviewedFile{}, []outsideHunk{}
	places := map[string][]string{}
	for _, e := range edits {
		f := reviewedFile{Path: e.Path(), Status: "edited", Opaque: e.Opaque}
		switch {
		case e.Old == nil:
			f.Status = "new"
		case e.New == nil:
			f.Status, e.Outside = "deleted", nil
			if e.Indexed == nil && language.OfPath(f.Path).Known() {
				places["forgotten"] = append(places["forgotten"], f.Path)
			}
		case e.Old.Path != e.New.Path:
			f.Status, f.From = "renamed", e.Old.Path
		}
		files = append(files, f)
		places[f.Status] = append(places[f.Status], f.Path)
		if f.From != "" {
			places[f.Status][len(places[f.Status])-1] = f.From + " → " + f.Path
		}
		if e.Opaque != "" {
			places["opaque"] = append(places["opaque"], f.Path+" ("+e.Opaque+")")
		}
		for _, at := range e.Outside {
			hunks = append(hunks, outsideHunk{f.Path, at.From, at.To, at.Deleted})
			place := fmt.Sprintf("%s:%d", f.Path, at.From)
			if at.Deleted {
				place += " (deleted)"
			} else if at.To > at.From {
				place += fmt.Sprintf("-%d", at.To)
			}
			places["outside"] = append(places["outside"], place)
		}
	}
	reply.Fields = append(reply.Fields, query.Field{Name: "files", Value: files}, query.Field{Name: "outside", Value: hunks})
	for _, status := range []string{"new", "deleted", "renamed"} {
		addPlaces(reply, status+" files", places[status])
	}
	addPlaces(reply, "outside any known symbol", places["outside"])
	addPlaces(reply, "changed lines not known", places["opaque"])
	if gone := places["forgotten"]; gone != nil && !hasBase {
		reply.Notes = append(reply.Notes, "the graph was built after "+some(gone[:min(len(gone), examples)], len(gone))+
			" went, so what used it is not known: give an artifact from before as --base")
	}
}

func addPlaces(reply *render.Reply, label string, places []string) {
	if n := len(places); n > reviewPlaces {
		places = append(places[:reviewPlaces:reviewPlaces], fmt.Sprintf("… %d more in --json", n-reviewPlaces))
	}
	if len(places) > 0 {
		reply.Lines = append(reply.Lines, label+": "+list(places))
	}
}
