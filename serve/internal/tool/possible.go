package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// Up to fewPossible places are listed. More come from a common word, so a sample shows their kind, and the rest are counted by file.
const (
	fewPossible    = 8
	samplePossible = 3
)

// withPossible adds the places that may mean a target, and returns the reply.
func withPossible(c *Call, reply *render.Reply, t query.Target) *render.Reply {
	addFewPossible(c, reply, possibleuses.Of(c.View, t))
	if unseen := possibleuses.Unseen(c.View, t); unseen != "" {
		withdrawClaims(reply)
		if !slices.Contains(reply.Notes, unseen) {
			reply.Notes = append(reply.Notes, unseen)
		}
	}
	return reply
}

func addFewPossible(c *Call, reply *render.Reply, rows []query.Row) {
	rows, limit := query.OnePerLine(rows), fewPossible
	if len(rows) > fewPossible {
		limit = samplePossible
	}
	addPossible(c, reply, rows, limit)
}

// addNearPossible is [addFewPossible] for the places that a walk met. Of many, the text lists those that are near, and counts the others.
func addNearPossible(c *Call, reply *render.Reply, rows []query.Row, others string, isNear func(query.Row) bool) {
	rows = query.OnePerLine(rows)
	near := query.Where(rows, isNear)
	if len(rows) <= fewPossible || len(near) == len(rows) || !c.wantsShort() {
		addFewPossible(c, reply, rows)
		return
	}
	if near != nil {
		addFewPossible(c, reply, near)
	}
	reply.Notes = append(reply.Notes, fmt.Sprintf("--full adds %s %s", render.Count(len(rows)-len(near), "possible place"), others))
}

// wantsShort reports whether a call leaves it to the tool how much to show.
func (c *Call) wantsShort() bool {
	return !c.Page.JSON && !c.Page.Full && c.Page.Budget == 0 && c.Page.Limit == 0
}

// isInText reports whether a possible place is in a string, a template or a setting.
func isInText(row query.Row) bool {
	return slices.Contains([]graph.Form{graph.FormString, graph.FormTemplate, graph.FormSetting, graph.FormSettingKey}, row.Form)
}

// keysOf returns some symbols as a set.
func keysOf(symbols []*graph.Symbol) map[graph.Key]bool {
	keys := map[graph.Key]bool{}
	for _, s := range symbols {
		keys[s.Key] = true
	}
	return keys
}

// addPossible adds the section of the places that the rows may lack. It is there even
// if it is empty, since that lets a reader skip a search of the text.
func addPossible(c *Call, reply *render.Reply, rows []query.Row, limit int) {
	if !possibleuses.IsKept(c.View) {
		reply.Notes = append(reply.Notes, "an earlier cg built this graph, so most possible places are not known: run `cg index`")
		for i := range reply.Sections {
			reply.Sections[i].Unproven = true
		}
		if len(rows) == 0 {
			return
		}
	}
	rows = query.OnePerLine(rows)
	for i := range rows {
		r := &rows[i]
		r.Fields = []query.Field{{Name: "form", Value: r.Form.String()}}
		if r.Form == graph.FormUnread {
			r.Fields[0].Mark = "not read: " + unreadReason(r.File)
		} else if r.File.Tier == graph.TierOmitted {
			r.Fields[0].Mark = unreadReason(r.File)
		}
	}
	reply.Sections = append(reply.Sections, render.Section{Name: "unresolved", Title: "possible", Style: render.Possible, Rows: rows, Limit: limit})
}

// admitCutValues withdraws a reply's claim to be whole, if its target is handed on as a value and the index gave up on some values.
func admitCutValues(c *Call, reply *render.Reply, t query.Target) *render.Reply {
	return admitCut(c, reply, t, func(s *graph.Symbol) bool { return isWrapped(c, s) || isPassed(c, s) })
}

// admitLostValues is [admitCutValues] for a reply that lists the uses as a value. It needs no note where those lead on to calls.
func admitLostValues(c *Call, reply *render.Reply, t query.Target) *render.Reply {
	return admitCut(c, reply, t, func(s *graph.Symbol) bool {
		return isWrapped(c, s) || isPassed(c, s) && !slices.ContainsFunc(c.Callers(query.Target{s}), query.IsIndirect)
	})
}

func isPassed(c *Call, s *graph.Symbol) bool {
	return slices.ContainsFunc(c.OccurrencesOf(s.Key), func(o graph.Occurrence) bool { return o.Use == graph.UseValue })
}

// isWrapped reports whether a symbol is handed to a decorator. An annotation is handed nothing.
func isWrapped(c *Call, s *graph.Symbol) bool {
	return s.Flags&graph.Decorated != 0 && c.Home(s).Lang().ByShape
}

func admitCut(c *Call, reply *render.Reply, t query.Target, isHandedOn func(*graph.Symbol) bool) *render.Reply {
	if !valuesWereCut(c, t) || !slices.ContainsFunc(t, isHandedOn) {
		return reply
	}
	withdrawClaims(reply)
	reply.Notes = append(reply.Notes, cutValuesNote)
	return reply
}

// hasBlindSpots reports whether there may be uses that are neither rows nor possible places.
func hasBlindSpots(c *Call) bool { return c.DB.Faults != nil || !possibleuses.IsKept(c.View) }

// withdrawClaims keeps a reply from saying that there is nothing more.
func withdrawClaims(reply *render.Reply) {
	reply.Sections = slices.DeleteFunc(reply.Sections, func(s render.Section) bool { return s.Style == render.Possible && len(s.Rows) == 0 })
	for i := range reply.Sections {
		reply.Sections[i].Unproven = true
	}
}

const cutValuesNote = "calls through a value may be missing: the repository passes more functions around than the index follows"

// valuesWereCut reports whether the index of a target's repository gave up on some values.
func valuesWereCut(c *Call, t query.Target) bool {
	values, err := c.DB.MemberOf(t[0].Key).DB.Meta(graph.MetaValues)
	return c.Check(err) && values != ""
}

func unreadReason(f *graph.File) string {
	if f.Tier != graph.TierOmitted {
		return "it is no longer text within the size limit"
	}
	return f.Cause.Reason()
}

// inOrder joins lists of rows, and sorts them.
func inOrder(lists ...[]query.Row) []query.Row {
	rows := slices.Concat(lists...)
	query.Sort(rows)
	return rows
}
