package viewer

import (
	"fmt"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/tool"
)

// A record is what a standalone page holds for a symbol, in place of a server to ask.
// A list of keys that is left out stands for the symbol alone.
type record struct {
	relatives
	Doubts   answer `json:"doubts"`
	OnTheWay list   `json:"onTheWay,omitempty"` // the possible places that a walk meets here

	// As in [reach.Steps]. A step's user is the Symbol of its row.
	Seeds     []graph.Key     `json:"seeds,omitempty"`
	Written   list            `json:"written,omitempty"`
	Unwritten map[string]list `json:"unwritten,omitempty"`
	Routes    list            `json:"routes,omitempty"`
	Routed    bool            `json:"routed,omitempty"`
	Loaded    bool            `json:"loaded,omitempty"`
	Shapeable bool            `json:"shapeable,omitempty"`
	Shaped    bool            `json:"shaped,omitempty"`
	Shapes    graph.Key       `json:"shapes,omitempty"`

	// As in [reach.Hops].
	Starts  []graph.Key          `json:"starts,omitempty"`
	Ends    []graph.Key          `json:"ends,omitempty"`
	Sites   list                 `json:"sites,omitempty"`
	Holding list                 `json:"holding,omitempty"`
	Through map[graph.Key]string `json:"through,omitempty"` // by stand-in; like relations have the same text
	InTest  bool                 `json:"inTest,omitempty"`
}

func (s *site) records(file graph.FileKey, p *pool) map[graph.Key]*record {
	all := map[graph.Key]*record{}
	for _, y := range query.Where(s.SymbolsIn(file), s.has) {
		possible := query.OnePerLine(reach.PossibleOnTheWay(s.View, nil, []*graph.Symbol{y}))
		r := &record{
			relatives: s.relatives(y, p), Doubts: s.answer(tool.Doubts(s.View, query.Target{y}), y.Key, p),
			OnTheWay: p.whole(s.rows(possible, render.Possible, y.Key)), InTest: s.File(file).Flags&graph.TestFile != 0,
		}
		s.addSteps(r, y, p)
		s.addHops(r, y, p)
		all[y.Key] = r
	}
	return all
}

func (s *site) addSteps(r *record, y *graph.Symbol, p *pool) {
	rowsOf := func(steps []reach.Step) (rows []row) {
		for _, step := range steps {
			if step.Named == y.Key {
				step.Named = 0
			}
			if s.admits(step.User) {
				rows = append(rows, row{Symbol: step.User, Reason: step.Reason, Confidence: step.Confidence, Named: step.Named, Far: s.farOf(step.User)})
			}
		}
		return rows
	}
	steps := reach.StepsFrom(s.View, y)
	r.Seeds, r.Written, r.Routes = s.unlessAlone(keysOf(steps.Seeds), y), p.byName(rowsOf(steps.Written)), listOf(rowsOf(steps.Routes))
	r.Routed, r.Loaded, r.Shapeable, r.Shaped, r.Shapes = steps.Routed, steps.Loaded, steps.Shapeable, steps.Shaped, steps.Shapes
	r.Unwritten = map[string]list{}
	for _, reason := range slices.Sorted(maps.Keys(steps.Unwritten)) {
		if rows := rowsOf(steps.Unwritten[reason]); rows != nil || reason != "" {
			r.Unwritten[reason] = p.whole(rows)
		}
	}
}

func (s *site) addHops(r *record, y *graph.Symbol, p *pool) {
	listed := func(sites []reach.Site) list {
		var rows []row
		for _, site := range sites {
			if !s.admits(site.Within) {
				continue
			}
			at := s.OccurrenceRows([]graph.Occurrence{site.Occurrence})
			at[0].Fields = nil // as in a reply of path
			hop := s.rows(at, render.Uses, y.Key)[0]
			hop.Doubt, hop.Value, hop.Handed = site.Doubt, site.Use == graph.UseValue, site.Handed
			hop.InTest = s.File(site.File).Flags&graph.TestFile != 0
			if site.Crossing != "" {
				hop.Marks = append(hop.Marks, site.Crossing)
			}
			rows = append(rows, hop)
		}
		return p.merged(rows)
	}
	hops := reach.HopsTo(s.View, y)
	r.Starts, r.Ends, r.Sites, r.Holding = s.unlessAlone(hops.Starts, y), s.unlessAlone(hops.Ends, y), listed(hops.Sites), listed(hops.Holding)
	r.Through = map[graph.Key]string{}
	for _, relation := range hops.Through {
		r.Through[relation.To] = fmt.Sprint(relation.To, relation.Kind, relation.Confidence)
	}
}

func (s *site) unlessAlone(keys []graph.Key, y *graph.Symbol) []graph.Key {
	if keys = query.Where(keys, s.admits); len(keys) == 1 && keys[0] == y.Key {
		return nil
	}
	return keys
}

func keysOf(symbols []*graph.Symbol) []graph.Key {
	keys := make([]graph.Key, len(symbols))
	for i, y := range symbols {
		keys[i] = y.Key
	}
	return keys
}

// A unit is a [reach.Unit].
type unit struct {
	Files   []graph.FileKey `json:"files"`
	Tests   []graph.Key     `json:"tests,omitempty"`
	Loaders [][2]int32      `json:"loaders,omitempty"` // a file, and its symbol unless it holds tests
}

func (s *site) units() (all []unit) {
	for _, u := range reach.Units(s.View) {
		own := unit{Tests: query.Where(keysOf(u.Tests), s.admits)}
		for _, f := range u.Files {
			own.Files = append(own.Files, f.Key)
		}
		for _, loader := range u.Loaders {
			f, symbol := s.File(loader), graph.Key(0)
			if f.Flags&graph.TestFile == 0 && s.admits(f.Symbol) {
				symbol = f.Symbol
			}
			own.Loaders = append(own.Loaders, [2]int32{int32(loader), int32(symbol)})
		}
		all = append(all, own)
	}
	return all
}
