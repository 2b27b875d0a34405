package viewer

import (
	"bytes"
	"fmt"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/tool"
)

// An answer is a tool's reply, as the page reads it.
type answer struct {
	Rows     list     `json:"rows,omitzero"`
	Possible list     `json:"possible,omitzero"` // absent if the reply makes no claim on them
	Reverse  list     `json:"reverse,omitzero"`  // a chain the other way
	Unproven bool     `json:"unproven,omitempty"`
	Notes    []string `json:"notes,omitempty"`
}

// A row is a [query.Row]. The page reads the text of its line from the file, if it has that.
type row struct {
	Symbol     graph.Key        `json:"symbol,omitempty"`
	File       graph.FileKey    `json:"file,omitempty"`
	Line       int32            `json:"line,omitempty"`
	Path       string           `json:"path,omitempty"` // these two only for a file that the page lacks
	Text       string           `json:"text,omitempty"`
	Confidence graph.Confidence `json:"confidence,omitempty"`
	Marks      []string         `json:"marks,omitempty"`
	Far        *far             `json:"far,omitempty"` // its symbol, if another repository has that

	Callee     string    `json:"callee,omitempty"` // an id
	Chain      int       `json:"chain,omitempty"`
	Distance   int       `json:"distance,omitempty"`
	Reason     string    `json:"reason,omitempty"`
	Via        graph.Key `json:"via,omitempty"`
	Cut        bool      `json:"cut,omitempty"`
	Unresolved bool      `json:"unresolved,omitempty"`
	Spells     string    `json:"spells,omitempty"` // the name that a possible place may mean

	Uses []graph.Key `json:"uses,omitempty"` // a list for several symbols drops a possible place that is a known use of one

	Named graph.Key `json:"named,omitempty"` // the symbol that it names, if that only stands in for the target
	Run   int       `json:"run,omitempty"`   // see [pool.merged]

	// A hop of a standalone page is also a [reach.Site].
	Doubt  int  `json:"doubt,omitempty"`
	Value  bool `json:"value,omitempty"`
	Handed bool `json:"handed,omitempty"`
	InTest bool `json:"inTest,omitempty"`
}

func (s *site) row(r *query.Row) row {
	out := row{Symbol: r.Symbol, File: r.File.Key, Line: r.Line, Confidence: r.Confidence}
	if !s.shown[r.File.Key] {
		out.Path = r.File.Path
		if s.only == nil { // an excerpt gets no text from outside itself
			out.Text = s.lineAt(r.File.Key, r.Line)
		}
	}
	if r.IsUse() && r.Use != graph.UseCall && r.Use != graph.UseMention {
		out.Marks = []string{r.Use.String()}
	}
	for _, f := range r.Fields {
		switch f.Name {
		case "callee":
			out.Callee, _ = f.Value.(string)
		case "chain":
			out.Chain, _ = f.Value.(int)
		case "distance":
			out.Distance, _ = f.Value.(int)
		case query.ReasonField:
			out.Reason, _ = f.Value.(string)
		case "cut":
			out.Cut = true
		case "unresolved":
			out.Unresolved = true
		default:
			if f.Mark != "" {
				out.Marks = append(out.Marks, f.Mark)
			}
		}
	}
	return out
}

func (s *site) lineAt(file graph.FileKey, line int32) string {
	const width = 120
	return fmt.Sprintf("%.*s", width, bytes.TrimSpace(s.IndexedText(file).Line(line)))
}

// rows returns those that lie in the page's part of the graph.
func (s *site) rows(all []query.Row, style render.Style, target graph.Key) (rows []row) {
	for i := range all {
		r := &all[i]
		out := s.row(r)
		switch {
		case style == render.Possible:
			if r.Form != graph.FormUnread {
				out.Spells = s.Symbol(r.Used).Name
			}
			if s.used != nil && (r.Form == graph.FormShape || r.Form == graph.FormMember) {
				out.Uses = s.usedAt(possibleuses.SpotOf(r))
			}
		case style == render.Calls:
			out.Symbol = r.Used
		case r.Used != target:
			out.Named = r.Used
		}
		if out.Far = s.farOf(out.Symbol); style == render.Possible || s.admits(out.Symbol) {
			rows = append(rows, out)
		}
	}
	return rows
}

func (s *site) usedAt(spot possibleuses.Spot) []graph.Key {
	keys, known := s.used[spot]
	if !known {
		for _, o := range s.OccurrencesIn(spot.File, spot.Line, spot.Line) {
			if o.Col == spot.Col {
				keys = append(keys, o.Symbol)
			}
		}
		s.used[spot] = keys
	}
	return keys
}

// answer returns a reply about a target. The pool may be nil.
func (s *site) answer(reply *render.Reply, target graph.Key, p *pool) answer {
	a := answer{Notes: reply.Notes, Unproven: s.DB.Faults != nil}
	var rows []row
	for _, section := range reply.Sections {
		own := s.rows(section.Rows, section.Style, target)
		switch section.Name {
		case "":
			rows, a.Unproven = append(rows, own...), a.Unproven || section.Unproven
		case "unresolved":
			a.Possible = p.whole(own)
		case "reverse":
			a.Reverse = listOf(own)
		}
	}
	a.Rows = p.merged(rows)
	return a
}

// relatives are what the panel lists beside a symbol's source.
type relatives struct {
	Callers         answer `json:"callers"`
	Callees         answer `json:"callees"`
	References      []row  `json:"references,omitempty"` // but for the callers
	Implementations []row  `json:"implementations,omitempty"`
}

func (s *site) relatives(y *graph.Symbol, p *pool) relatives {
	t := query.Target{y}
	others := query.Where(s.References(t), func(o graph.Occurrence) bool { return !query.Runs(&o) })
	var below []*graph.Symbol
	for _, r := range s.Below(y.Key) {
		if r.Kind <= graph.Overrides {
			below = append(below, s.Symbol(r.From))
		}
	}
	return relatives{
		Callers: s.answer(tool.Callers(s.View, t), y.Key, p), Callees: s.answer(tool.Callees(s.View, t), y.Key, p),
		References:      s.rows(s.OccurrenceRows(others), render.Uses, y.Key),
		Implementations: s.rows(s.SymbolRows(query.Where(below, s.lists)), render.Related, 0),
	}
}
