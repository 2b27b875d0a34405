package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

type repositoryStatus struct {
	Name     string          `json:"name"`
	Source   string          `json:"source"`
	Digest   string          `json:"digest"`
	Local    bool            `json:"local"`
	Packages []graph.Package `json:"packages"` // null if they are not known
}

// addRepositories lists in a status what is joined and what is not, if anything was asked for.
// Notes refer to this list as whole, so it comes on top of the default budget.
func addRepositories(c *Call, reply *render.Reply) (lines []string) {
	db := c.DB
	if db.IsAlone() && db.Unused == nil {
		return nil
	}
	for _, u := range db.Unused {
		lines = append(lines, "  not joined: "+u.From+" ("+u.Reason()+")")
	}
	repositories := make([]repositoryStatus, len(db.Members))
	for i, m := range db.Members {
		r := repositoryStatus{m.Name, m.From, m.Digest, m.IsLocal(), nil}
		if packages, _ := m.DB.Packages(); packages != nil { // a member that is alone has not read them
			r.Packages = append([]graph.Package{}, packages.Provided...)
		}
		repositories[i], lines = r, append(lines, r.line())
	}
	reply.Fields = append(reply.Fields, query.Field{Name: "repositories", Value: repositories}, query.Field{Name: "not_joined", Value: append([]joined.Unused{}, db.Unused...)})
	reply.Notes = append(reply.Notes, estateNotes(db)...)
	if c.Page.Budget == 0 {
		c.Page = c.Page.Within(c.Page.Bytes() + 2*len(strings.Join(lines, "\n"))) // a reply's opening has half of its room
	}
	return slices.Insert(lines, 0, fmt.Sprintf("repositories: %d", len(repositories)))
}

func (r *repositoryStatus) line() string {
	name, provides := r.Name, "provides no package"
	if r.Local {
		name += " (local)"
	}
	names := make([]string, len(r.Packages))
	for i, p := range r.Packages {
		names[i] = strings.TrimSpace(cmp.Or(p.Name, joined.Few(p.Modules)) + " " + p.Version)
	}
	if r.Packages == nil {
		provides = "its packages are not known"
	} else if len(names) > 0 {
		provides = "provides " + some(names[:min(len(names), examples)], len(names))
	}
	return fmt.Sprintf("  %s: %s, %.19s; %s", name, r.Source, r.Digest, provides)
}
