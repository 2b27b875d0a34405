package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"example.com/codegraph/serve"
)

// A graph is what the scorer knows of an artifact.
type graph struct {
	server *serve.Server
	files  map[string]bool  // of PHP and Ruby
	ids    map[place]string // of the symbols
	called map[place]bool   // the lines that have a call of a symbol of the repository, by its name
}

type row struct {
	place
	ID string `json:"id"`
}

type reply struct {
	Rows     []row `json:"rows"`
	Sections struct {
		Unresolved struct {
			Rows []row `json:"rows"`
		} `json:"unresolved"`
	} `json:"sections"`
}

func (g *graph) ask(ctx context.Context, tool, key, value string) (r reply, _ error) {
	text, err := g.server.Call(ctx, tool, map[string]any{key: value, "json": true, "brief": true, "limit": 1_000_000})
	if err != nil {
		return r, fmt.Errorf("%s %s: %w", tool, value, err)
	}
	return r, json.Unmarshal([]byte(text), &r)
}

func readGraph(ctx context.Context, server *serve.Server) (*graph, error) {
	g := &graph{server: server, files: map[string]bool{}, ids: map[place]string{}, called: map[place]bool{}}
	symbols, err := g.ask(ctx, "sql", "query",
		`SELECT id, name, file_path AS file, line FROM nodes WHERE language IN ('php', 'ruby') AND id NOT LIKE 'ext:%' ORDER BY kind = 'field' DESC`)
	if err != nil {
		return nil, err
	}
	for _, s := range symbols.Rows {
		g.files[s.File], g.ids[s.place] = true, s.ID
	}
	calls, err := g.ask(ctx, "sql", "query", `SELECT s.file_path AS file, e.line, d.name FROM edges e
		JOIN nodes s ON s.id = e.src_id JOIN nodes d ON d.id = e.dst_id WHERE e.kind = 'calls' AND d.id NOT LIKE 'ext:%'`)
	for _, c := range calls.Rows {
		g.called[c.place] = true
	}
	return g, err
}

// listed returns the lines that `callers` gives for a callee: true for a row, and false for a possible place.
// It returns nil if the callee is no symbol.
func (g *graph) listed(ctx context.Context, callee place) (map[place]bool, error) {
	tool, id := "callers", g.ids[callee]
	if id == "" { // the setter of attr_accessor shares its reader's symbol, of which it is a write
		tool, id = "references", g.ids[place{callee.File, callee.Line, strings.TrimSuffix(callee.Name, "=")}]
	}
	if id == "" {
		return nil, nil
	}
	r, err := g.ask(ctx, tool, "target", id)
	lines := map[place]bool{}
	for _, at := range r.Sections.Unresolved.Rows {
		lines[place{at.File, at.Line, callee.Name}] = false
	}
	for _, at := range r.Rows {
		lines[place{at.File, at.Line, callee.Name}] = true
	}
	return lines, err
}

// A score counts calls, each of which is a line and a callee, and sites, each a line and a name.
type score struct {
	calls, rows, possible int // the calls within the repository, and those that `callers` lists either way
	unnamed               int // those whose callee is no symbol, as one that a macro makes
	judged, right         int // the sites that ran and have a target, and those that are a row of something that ran there
	faults                []string
}

// score takes calls that are sorted by callee.
func (g *graph) score(ctx context.Context, calls []call) (s score, err error) {
	var lines map[place]bool
	right, judged := map[place]bool{}, map[place]bool{}
	for i, c := range calls {
		if c.callee.File == "" {
			continue
		}
		if i == 0 || calls[i-1].callee != c.callee {
			if lines, err = g.listed(ctx, c.callee); err != nil {
				return s, err
			}
		}
		s.calls++
		switch isRow, isListed := lines[c.site]; {
		case lines == nil:
			s.unnamed++
			judged[c.site] = true // nothing can be asked about it
			s.note("unnamed", c)
		case isRow:
			s.rows++
			right[c.site] = true
		case isListed:
			s.possible++
			s.note("possible", c)
		default:
			s.note("neither", c)
		}
	}
	for _, c := range calls {
		if !g.called[c.site] || judged[c.site] {
			continue
		}
		judged[c.site] = true
		if s.judged++; right[c.site] {
			s.right++
		} else {
			s.note("wrong", c)
		}
	}
	return s, nil
}

func (s *score) note(fault string, c call) {
	s.faults = append(s.faults, fmt.Sprintf("%s\t%s\t%s\t%s\t%s", fault, c.site.Name, c.site, c.callee, c.text))
}
