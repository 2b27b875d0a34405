package viewer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/repomap"
	"example.com/codegraph/serve/internal/tool"
)

// A far is a symbol that the page must enter another repository to show.
type far struct {
	Repo string     `json:"repo"` // "" for the one that cg was started in
	ID   string     `json:"id"`   // there
	Kind graph.Kind `json:"kind"`
	Name string     `json:"name"`
	Path string     `json:"path"` // which starts with its repository
	Test bool       `json:"test,omitempty"`
}

// farOf returns nil for the site's own symbols, and for those of dependencies.
func (s *site) farOf(key graph.Key) *far {
	if s.DB.MemberOf(key).IsLocal() || s.Symbol(key).External() {
		return nil
	}
	return s.located(key)
}

func (s *site) located(key graph.Key) *far {
	m, y := s.DB.MemberOf(key), s.Symbol(key)
	own := strings.TrimPrefix(y.Path, m.Prefix())
	f := &far{Repo: m.Name, ID: strings.TrimPrefix(y.ID(), m.Prefix()), Kind: y.Kind, Name: cmp.Or(y.Qualified, own), Path: graph.RepositoryPrefix(m.Name) + own}
	f.Test = isTest(s.FileOf(y))
	if m.Name == s.home {
		f.Repo = ""
	}
	return f
}

// enter returns the site of another repository.
func enter(v *query.View, m *joined.Member) (*site, error) {
	// A view keeps the last that was entered, since a page asks for many chunks of one.
	type entered struct{ db *joined.DB }
	last := query.Kept(v, func(*query.View) *entered { return new(entered) })
	if last.db == nil || last.db.Local.Name != m.Name {
		db, err := v.DB.From(m)
		if err != nil {
			return nil, err
		}
		last.db = db
	}
	s := newSite(query.NewView(last.db, v.Digest, ""), nil, nil)
	s.home = v.DB.Local.Name
	return s, nil
}

func (s *site) repositories() repomap.Estate {
	e := *repomap.EstateOf(s.View)
	e.Notes = slices.Concat(s.DB.Notes(), e.Notes)
	for i := range e.Notes {
		e.Notes[i] = strings.ReplaceAll(e.Notes[i], "`routes`", "cg query routes")
	}
	return e
}

// tieUses are the places that make a tie.
type tieUses struct {
	Lists []tieList `json:"lists,omitempty"`
}

type tieList struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Total int    `json:"total"`
	Rows  []row  `json:"rows"`
}

// tie returns those of the tie at a place in [site.repositories].
func (s *site) tie(number int) (any, error) {
	const most = 2000
	ties := repomap.EstateOf(s.View).Ties
	if number < 0 || number >= len(ties) {
		return nil, errNoChunk
	}
	from, to := s.DB.Named(ties[number].From), s.DB.Named(ties[number].To)
	var chunk tieUses
	add := func(id, title string, places []graph.Occurrence, mark func(i int) string) {
		l := tieList{ID: id, Title: title, Total: len(places)}
		for i, o := range places[:min(len(places), most)] {
			l.Rows = append(l.Rows, row{Line: o.Line, Text: s.lineAt(o.File, o.Line), Confidence: o.Confidence, Marks: []string{mark(i)}, Far: s.located(o.Within)})
		}
		if l.Total > 0 {
			chunk.Lists = append(chunk.Lists, l)
		}
	}
	all, err := s.DB.UsesFrom(from)
	uses := all[to]
	add("uses", "Uses", uses, func(i int) string {
		used := s.Symbol(uses[i].Symbol)
		if used.External() {
			return used.Qualified + ", not found there"
		}
		return cmp.Or(used.Qualified, used.Path)
	})
	requests := repomap.Requests(s.View)[[2]*joined.Member{from, to}]
	places := make([]graph.Occurrence, len(requests))
	for i, r := range requests {
		places[i] = graph.Occurrence{Within: r.Symbol, File: r.File, Line: r.Line, Confidence: graph.Inferred}
	}
	add("requests", "Requests", places, func(i int) string { return requests[i].Topic })
	return chunk, err
}

// siteAt returns the site of the repository that a page names, which is the local one for "".
func siteAt(v *query.View, name string, base *graphdb.DB) (*site, error) {
	m := v.DB.Named(name)
	switch {
	case name == "":
		return newSite(v, nil, base), nil
	case m == nil:
		return nil, fmt.Errorf("%w: there is no repository %q; run cg ui with its artifact in --with", tool.ErrUsage, name)
	}
	return enter(v, m)
}
