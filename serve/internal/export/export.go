// Package export writes the public nodes and edges of a graph in other tools' formats.
package export

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/sqlconsole"
	"example.com/codegraph/serve/internal/query"
)

// A Graph is the rows of the views nodes and edges, or some of them.
// Package walk knows its JSON by the first two fields.
type Graph struct {
	Digest string `json:"digest"`
	Nodes  []Node `json:"nodes"`
	Edges  []Edge `json:"edges"`
}

// A Node is a row of the view nodes.
type Node struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	File     string `json:"file_path"`
	Line     int64  `json:"line"`
	Language string `json:"language"`
}

// An Edge is a row of the view edges.
type Edge struct {
	From       string `json:"src_id"`
	To         string `json:"dst_id"`
	Kind       string `json:"kind"`
	Line       int64  `json:"line"`
	Confidence string `json:"confidence"`
}

// An Excerpt has as its keys the symbols around a target. The value says
// whether one is the target itself. A nil Excerpt stands for the whole graph.
type Excerpt map[graph.Key]bool

// Has reports whether a symbol lies in the excerpt.
func (e Excerpt) Has(key graph.Key) bool {
	_, ok := e[key]
	return ok || e == nil
}

// Target returns what the excerpt lies around.
func (e Excerpt) Target(v *query.View) (t query.Target) {
	for _, key := range slices.Sorted(maps.Keys(e)) {
		if e[key] {
			t = append(t, v.Symbol(key))
		}
	}
	return t
}

// Around returns a target, what it holds, and the repository's symbols within
// some steps of those.
func Around(v *query.View, t query.Target, steps int) Excerpt {
	near, edge := Excerpt{}, v.Parts(t)
	for _, key := range edge {
		near[key] = false
	}
	for _, s := range t {
		near[s.Key] = true
	}
	users := v.UsersOnce()
	for range steps {
		var next []graph.Key
		add := func(key graph.Key) {
			if !near.Has(key) && !v.Symbol(key).External() {
				near[key], next = false, append(next, key)
			}
		}
		for _, key := range edge {
			for _, n := range slices.Concat(v.Outgoing(key), users(key)) {
				add(n.Symbol)
			}
			for _, r := range slices.Concat(v.Above(key), v.Below(key)) {
				add(r.From + r.To - key)
			}
		}
		edge = next
	}
	return near
}

// Read returns the nodes that are among only, or all if that is nil, and the edges between them.
func Read(ctx context.Context, v *query.View, only Excerpt) (*Graph, error) {
	ids := map[string]bool{}
	for key := range only {
		ids[v.Symbol(key).ID()] = true
	}
	g := &Graph{Digest: v.Digest, Nodes: []Node{}, Edges: []Edge{}}
	console, err := sqlconsole.Open(v.DB.Local.DB)
	if err != nil {
		return nil, err
	}
	defer console.Close()
	err = console.Scan(ctx, "nodes", func(row []any) {
		if n := (Node{text(row[0]), text(row[1]), text(row[2]), text(row[3]), number(row[4]), text(row[5])}); only == nil || ids[n.ID] {
			g.Nodes = append(g.Nodes, n)
		}
	})
	if err != nil {
		return nil, err
	}
	err = console.Scan(ctx, "edges", func(row []any) {
		if e := (Edge{text(row[0]), text(row[1]), text(row[2]), number(row[3]), text(row[4])}); only == nil || ids[e.From] && ids[e.To] {
			g.Edges = append(g.Edges, e)
		}
	})
	return g, err
}

func text(value any) string {
	s, _ := value.(string)
	return s
}

func number(value any) int64 {
	n, _ := value.(int64)
	return n
}

// A link is the edges of one kind between two nodes, which a drawing shows as one.
type link struct {
	from, to int // places in Nodes
	label    string
	certain  bool
}

func (g *Graph) links() (links []link) {
	place := make(map[string]int, len(g.Nodes))
	for i, n := range g.Nodes {
		place[n.ID] = i
	}
	var counts []int
	seen := map[link]int{}
	for _, e := range g.Edges {
		l := link{place[e.From], place[e.To], e.Kind, e.Confidence == graph.Precise.String()}
		if _, ok := seen[l]; !ok {
			seen[l], links, counts = len(links), append(links, l), append(counts, 0)
		}
		counts[seen[l]]++
	}
	for i, n := range counts {
		if n > 1 {
			links[i].label += fmt.Sprintf(" ×%d", n)
		}
	}
	return links
}
