package tool

import (
	"fmt"
	"strconv"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/render"
)

var impactTool = &Tool{
	Name:    "impact",
	Core:    true,
	Across:  true,
	Summary: "What a change to a symbol or file can break, with distance and reason.",
	Details: "It follows calls, dispatch, values, types, subtypes, imports and test fixtures. A type or a file stands for all that is declared in it. " +
		"A row's confidence is that of the weakest step on its way. `[+]` (`cut` in JSON) marks a symbol with dependents past the depth, " +
		"and `[?]` (`unresolved`) one that a possible place may use. " +
		"With `entries` it goes to any depth, and lists only [entry points](analysis.md#entry-points), each with one chain.",
	Handler: handle(impact),
}

type impactArgs struct {
	Target  string `arg:"" help:"A name, Type.member, id or file:line."`
	Depth   int    `help:"Steps to follow." default:"3" min:"1"`
	Entries bool   `help:"Only the routes, commands and jobs that reach it."`
}

func impact(c *Call, args *impactArgs) (*render.Reply, error) {
	t, err := c.OrFamily(c.Resolve(args.Target))
	if err != nil {
		return nil, err
	}
	if args.Entries {
		return admitCutValues(c, entries(c, t), t), nil
	}
	reached := reach.Impact(c.View, t, args.Depth)
	rows := reach.Rows(c.View, reached)
	reply := &render.Reply{InOrder: true, Notes: dependencyNote(c, t)}
	possible := reach.PossibleOnTheWay(c.View, c.WithContents(t), reach.Symbols(reached))
	if n := markUnresolved(c, possible, reached, rows); n > 0 {
		reply.Notes = append(reply.Notes, fmt.Sprintf("[?] marks %d that a possible place may use", n))
	}
	var tests []query.Row
	files, total, cut := map[string]bool{}, 0, 0
	for i, r := range reached {
		for _, row := range c.Present(rows[i : i+1]) {
			files[row.File.Path], total = true, total+1
			if r.Cut {
				cut++
			}
			if row.File.Flags&graph.TestFile != 0 {
				row.Fields[0].Mark = strconv.Itoa(r.Distance)
				tests = append(tests, row)
			} else {
				reply.Sections = atDistance(reply.Sections, r.Distance, row)
			}
		}
	}
	if code := c.NewCode(t); code != nil {
		for i := range code {
			code[i].Fields = []query.Field{{Name: "distance", Value: 1}, {Name: query.ReasonField, Value: "names " + t[0].Name}}
			files[code[i].File.Path], total = true, total+1
		}
		reply.Sections = append(reply.Sections, render.Section{Title: newCodeTitle, Style: render.Uses, Rows: code})
	}
	if tests != nil {
		reply.Sections = append(reply.Sections, render.Section{
			Title: "in tests [distance]", Style: render.Reasons, Rows: tests, Abridge: render.Abridgement{Tests: fewTests, Source: fewBytes},
		})
	}
	addFewPossible(c, reply, possible)
	addSoftLinks(c, reply, t, reached)
	if cut > 0 {
		reply.Notes = append(reply.Notes, fmt.Sprintf("[+] marks %d with dependents past --depth %d", cut, args.Depth))
	}
	reply.Lines = []string{fmt.Sprintf("impact of %s: %d in %s", fullName(t), total, render.Count(len(files), "file"))}
	if total == 0 && len(possible) > 0 {
		reply.Lines = []string{fmt.Sprintf("impact of %s: none known, but see the possible", fullName(t))}
	} else if total == 0 && hasBlindSpots(c) {
		reply.Lines = []string{fmt.Sprintf("impact of %s: none known", fullName(t))}
	}
	return admitCutValues(c, reply, t), nil
}

// atDistance adds a row to the last section, or to a new one if its distance is new.
func atDistance(sections []render.Section, distance int, row query.Row) []render.Section {
	if n := len(sections); n == 0 || sections[n-1].Rows[0].Fields[0].Value != distance {
		sections = append(sections, render.Section{Title: fmt.Sprintf("distance %d", distance), Style: render.Reasons, Abridge: render.Abridgement{Source: fewBytes}})
	}
	last := &sections[len(sections)-1]
	last.Rows = append(last.Rows, row)
	return sections
}

// markUnresolved marks the rows past which the graph may lack a step, and counts them.
func markUnresolved(c *Call, possible []query.Row, reached []reach.Reached, rows []query.Row) (n int) {
	spelled := map[string]bool{}
	for _, place := range possible {
		spelled[c.Symbol(place.Used).Name] = place.Form != graph.FormUnread || spelled[c.Symbol(place.Used).Name]
	}
	for i, r := range reached {
		if spelled[r.Name] {
			rows[i].Fields = append(rows[i].Fields, query.Field{Name: "unresolved", Value: true, Mark: "?"})
			n++
		}
	}
	return n
}
