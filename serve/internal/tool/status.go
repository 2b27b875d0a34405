package tool

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var statusTool = &Tool{
	Name:    "status",
	Summary: "What the graph covers: its units, and the files that are not precisely indexed, with the cause and the remedy.",
	Details: "The rows are those files, each with `tier` and `cause`. JSON adds `files`, `precise_files`, `symbols`, `platform`, `units` and `causes`.",
	Handler: handle(status),
}

type unitStatus struct {
	Root       string       `json:"root"`
	Language   string       `json:"language"`
	Status     graph.Status `json:"status"`
	Cause      graph.Cause  `json:"cause,omitempty"`
	Files      int          `json:"files"`
	Calls      int          `json:"calls"`
	Unresolved int          `json:"unresolved"`
}

type causeStatus struct {
	Cause  graph.Cause `json:"cause"`
	Reason string      `json:"reason"`
	Remedy string      `json:"remedy,omitempty"`
	Files  int         `json:"files"`
}

func status(c *Call, _ *struct{}) (*render.Reply, error) {
	stored, errUnits := c.DB.Units()
	platform, errPlatform := c.DB.Meta(graph.MetaPlatform)
	text, errText := c.DB.Meta(graph.MetaSource)
	profiles, errProfiles := c.DB.Profiles()
	if err := cmp.Or(errUnits, errPlatform, errText, errProfiles); err != nil {
		return nil, err
	}
	units := make([]unitStatus, len(stored))
	for i, u := range stored {
		units[i] = unitStatus{u.Root, u.Language, u.Status, u.Cause, 0, u.Calls, u.Unresolved}
	}
	files, precise := c.Files(), 0
	gaps := map[graph.Cause][]query.Row{}
	for i := range files {
		f := &files[i]
		if f.Unit > 0 && f.Unit <= len(units) {
			units[f.Unit-1].Files++
		}
		if f.Tier == graph.TierPrecise {
			precise++
		} else if f.Cause != "" {
			gaps[f.Cause] = append(gaps[f.Cause], query.Row{
				File: f, Line: 1, Col: 1, Symbol: f.Symbol, Confidence: graph.Inferred,
				Fields: []query.Field{{Name: "tier", Value: f.Tier}, {Name: "cause", Value: f.Cause}},
			})
		}
	}
	symbols := profiles.Count - len(files)
	reply := &render.Reply{Lines: []string{
		"graph " + c.Digest,
		fmt.Sprintf("%s, %d precise; %s; for %s", render.Count(len(files), "file"), precise, render.Count(symbols, "symbol"), cmp.Or(platform, "any platform")),
	}}
	reply.Lines = append(reply.Lines, unitLines(units)...)
	causes := addGaps(reply, gaps)
	reply.Fields = []query.Field{
		{Name: "files", Value: len(files)}, {Name: "precise_files", Value: precise}, {Name: "symbols", Value: symbols},
		{Name: "platform", Value: platform}, {Name: "units", Value: units}, {Name: "causes", Value: causes},
	}
	if text == "none" {
		reply.Notes = []string{"the graph was built with --no-source"}
	}
	return reply, nil
}

// unitLines puts the units in trouble first, where a budget does not cut them.
func unitLines(units []unitStatus) []string {
	var troubled, sound []string
	for _, u := range units {
		line := fmt.Sprintf("  %s (%s): %s, %s", u.Root, u.Language, u.Status, render.Count(u.Files, "file"))
		if u.Unresolved > 0 {
			line += fmt.Sprintf(", %d of %d calls unresolved", u.Unresolved, u.Calls)
		}
		if u.Cause == "" {
			sound = append(sound, line)
		} else {
			troubled = append(troubled, line+"; "+explain(u.Cause))
		}
	}
	return slices.Concat([]string{fmt.Sprintf("units: %d", len(units))}, troubled, sound)
}

// addGaps gives each cause a section, those that were not expected first.
func addGaps(reply *render.Reply, gaps map[graph.Cause][]query.Row) []causeStatus {
	causes := []causeStatus{}
	for _, expected := range []bool{false, true} {
		for _, cause := range slices.Sorted(maps.Keys(gaps)) {
			if cause.Expected() == expected {
				causes = append(causes, causeStatus{cause, cause.Reason(), cause.Remedy(), len(gaps[cause])})
				reply.Sections = append(reply.Sections, render.Section{
					Title: "files not precise, " + explain(cause), Style: render.Paths, Rows: gaps[cause],
				})
			}
		}
	}
	return causes
}

func explain(cause graph.Cause) string {
	if cause.Remedy() == "" {
		return cause.Reason()
	}
	return cause.Reason() + " (" + cause.Remedy() + ")"
}
