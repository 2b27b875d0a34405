package tool

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/repomap"
)

// serverOf returns the name of the repository whose topic a signal has.
func serverOf(c *Call, s *graph.Signal) string { return cmp.Or(s.Scope, c.DB.Local.Name) }

type candidateJSON struct {
	Server string `json:"server"`
	Route  string `json:"route"`
}

// unsureRequests returns those of the product's code.
func unsureRequests(c *Call) []joined.Unsure {
	all, err := c.DB.UnsureRequests()
	c.Check(err)
	return slices.DeleteFunc(slices.Clone(all), func(u joined.Unsure) bool { return c.File(u.Request.File).Flags&graph.TestFile != 0 })
}

// unsureList has the requests that are not linked to the routes that they fit, if they or one of those are wanted.
func unsureList(c *Call, wanted func(*graph.Signal) bool, topics map[graph.Channel]bool) *signalList {
	all := new(signalList)
	for _, u := range unsureRequests(c) {
		if !wanted(&u.Request) && !slices.ContainsFunc(u.Routes, func(r *graph.Signal) bool { return topics[r.Channel()] }) {
			continue
		}
		row := all.add(c, &u.Request)
		if row == nil {
			continue
		}
		var candidates []candidateJSON
		var names []string
		for _, r := range u.Routes {
			candidates = append(candidates, candidateJSON{serverOf(c, r), r.Topic})
			names = append(names, "@"+serverOf(c, r)+" "+r.Topic)
		}
		row.Fields[len(row.Fields)-1].Value = fmt.Sprintf("%s →? %s (%s)", u.Request.Detail, firstOf(slices.Compact(names), 2, ", "), u.Doubt)
		if c.Page.JSON { // a page of text may build thousands of rows
			row.Fields = append(row.Fields, query.Field{Name: "candidates", Value: slices.Compact(candidates)}, query.Field{Name: "doubt", Value: string(u.Doubt)})
		}
	}
	return all
}

// routesNotes say what a list of routes cannot know of other repositories.
func routesNotes(c *Call) []string {
	if c.DB.IsAlone() {
		return nil
	}
	limit := fmt.Sprintf("only these %d repositories were read: a route may have clients, and a call its server, in another", len(c.DB.Members))
	return append(unmatchedNotes(c), limit)
}

// unmatchedNotes say which requests could not be matched at all.
func unmatchedNotes(c *Call) []string {
	notes := repomap.MaskedNote(c.View)
	unknown, err := c.DB.UnknownRequests()
	if !c.Check(err) || unknown == nil {
		return notes
	}
	var places []string
	for _, s := range unknown[:min(len(unknown), examples)] {
		places = append(places, fmt.Sprintf("%s:%d", c.File(s.File).Path, s.Line))
	}
	return append(notes, fmt.Sprintf("the URL of %s is known only at run time: %s", render.Count(len(unknown), "request"), some(places, len(unknown))))
}

// servedNotes say which clients may be missing, if some symbols serve routes.
func servedNotes(c *Call, symbols []*graph.Symbol) []string {
	if c.DB.IsAlone() {
		return nil
	}
	keys := keysOf(symbols)
	serves := func(s *graph.Signal) bool { return s.Role == graph.Serves && keys[s.Symbol] }
	if !slices.ContainsFunc(signalsOf(c), func(s graph.Signal) bool { return serves(&s) }) {
		return nil
	}
	note := fmt.Sprintf("a route may also have clients outside these %d repositories", len(c.DB.Members))
	public := slices.DeleteFunc(unsureRequests(c), func(u joined.Unsure) bool {
		return u.Doubt != joined.PublicHost || !slices.ContainsFunc(u.Routes, serves)
	})
	if len(public) > 0 {
		note += "; `routes` lists " + render.Count(len(public), "request") + " to a public host that may be one"
	}
	return append(unmatchedNotes(c), note)
}
