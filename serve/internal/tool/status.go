package tool

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var statusTool = &Tool{
	Name:    "status",
	Summary: "What the graph covers: its units, and the files that are not precisely indexed, with the cause and the remedy.",
	Details: "The rows are those files, each with `tier` and `cause`. JSON adds `files`, `source_files` (code in any language, known or not), `precise_files`, `symbols`, `platform`, `units`, `causes`, and `unread`: the missing packages, unresolved aliases and broken manifests. With [other repositories](repositories.md#joining-artifacts) it adds `repositories`, each with `name`, `source`, `digest`, `local` and `packages`, and `not_joined`, each with `source`, `cause`, `remedy` and `duplicate`.",
	Across:  true,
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
	unread, errUnread := unreadOf(c)
	if err := cmp.Or(errUnits, errPlatform, errText, errProfiles, errUnread); err != nil {
		return nil, err
	}
	units := make([]unitStatus, len(stored))
	for i, u := range stored {
		units[i] = unitStatus{u.Root, u.Language, u.Status, u.Cause, 0, u.Calls, u.Unresolved}
	}
	files, source, precise := c.Files(), 0, 0
	gaps := map[graph.Cause][]query.Row{}
	for i := range files {
		f := &files[i]
		if f.Unit > 0 && f.Unit <= len(units) {
			units[f.Unit-1].Files++
		}
		if f.IsSource() {
			source++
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
		fmt.Sprintf("%s; %d of %s precise; %s; for %s", render.Count(len(files), "file"), precise, render.Count(source, "source file"),
			render.Count(symbols, "symbol"), cmp.Or(platform, "any platform")),
	}}
	causes := addGaps(reply, gaps)
	reply.Fields = []query.Field{
		{Name: "files", Value: len(files)}, {Name: "precise_files", Value: precise}, {Name: "symbols", Value: symbols},
		{Name: "platform", Value: platform}, {Name: "units", Value: units}, {Name: "causes", Value: causes},
		{Name: "source_files", Value: source}, {Name: "unread", Value: unread},
	}
	reply.Lines = slices.Concat(reply.Lines, evidenceLine(c), addRepositories(c, reply), unreadLines(unread, units), unitLines(units))
	if text == "none" {
		reply.Notes = append(reply.Notes, "the graph was built with --no-source")
	}
	return reply, nil
}

func unreadOf(c *Call) ([]graph.Unread, error) {
	unread := []graph.Unread{}
	stored, err := c.DB.Meta(graph.MetaUnread)
	if stored == "" || err != nil {
		return unread, err
	}
	if err := json.Unmarshal([]byte(stored), &unread); err != nil {
		return nil, fmt.Errorf("%w: %w", graphdb.ErrDamaged, err)
	}
	return unread, nil
}

// unreadLines gives a line to each manifest and alias, and one to the packages of each unit.
func unreadLines(unread []graph.Unread, units []unitStatus) (lines []string) {
	const mostPackages = 8
	for len(unread) > 0 {
		u, names := unread[0], []string{unread[0].Name}
		for unread = unread[1:]; u.Unit != 0 && len(unread) > 0 && unread[0].Unit == u.Unit && unread[0].Remedy == u.Remedy; unread = unread[1:] {
			names = append(names, unread[0].Name)
		}
		what := u.Name + " does not parse"
		switch {
		case u.Cause == graph.UnresolvedImport:
			what = "imports of " + u.Name + " lead to no file"
		case u.Cause == graph.CompileErrors:
			what = "the code with errors in " + some(names[:min(len(names), mostPackages)], len(names))
		case u.Unit > 0 && u.Unit <= len(units):
			what = fmt.Sprintf("%s (%s) lacks %s: %s", units[u.Unit-1].Root, units[u.Unit-1].Language,
				render.Count(len(names), "package"), some(names[:min(len(names), mostPackages)], len(names)))
		}
		lines = append(lines, fmt.Sprintf("not read: %s (%s)", what, u.Remedy))
	}
	return lines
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
