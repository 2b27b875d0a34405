package viewer

import (
	"bytes"
	"fmt"
	"math"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

// A source is a file's text, and the names in it that lead to a symbol.
type source struct {
	Text  string     `json:"text"`
	Names [][3]int32 `json:"names,omitempty"` // line, column, symbol

	Keywords string                `json:"keywords"`
	Pairs    []language.Delimiters `json:"pairs"`

	Possible map[string]*possible `json:"possible"` // by the name of its symbols; nil if the graph does not know
}

// possible is the places that may use the symbols of one name.
type possible struct {
	Total int     `json:"total"`
	First []place `json:"first"`
}

type place struct {
	Path string `json:"path"`
	Line int32  `json:"line"`
	Text string `json:"text"`
}

// possibleUses returns those of a file's symbols. An excerpt gets no text from outside itself.
func (s *site) possibleUses(file graph.FileKey) map[string]*possible {
	const most, width = 20, 120
	if !possibleuses.IsKept(s.View) {
		return nil
	}
	all, last := map[string]*possible{}, map[string]place{}
	for _, row := range possibleuses.Of(s.View, query.Where(s.SymbolsIn(file), s.has)) {
		name, at := s.Symbol(row.Used).Name, place{Path: row.File.Path, Line: row.Line}
		if row.Form == graph.FormUnread {
			name = "" // it may hold any
		}
		if last[name] == at {
			continue
		}
		last[name] = at
		if all[name] == nil {
			all[name] = new(possible)
		}
		all[name].Total++
		if all[name].Total > most {
			continue
		}
		if s.only == nil || s.shown[row.File.Key] {
			at.Text = fmt.Sprintf("%.*s", width, bytes.TrimSpace(s.IndexedText(row.File.Key).Line(row.Line)))
		}
		all[name].First = append(all[name].First, at)
	}
	return all
}

func (s *site) source(file graph.FileKey) source {
	text, err := s.DB.Text(file)
	s.Check(err)
	l := s.File(file).Lang()
	src := source{Text: string(text), Keywords: l.Keywords, Pairs: l.Syntax.Pairs, Possible: s.possibleUses(file)}
	for _, y := range s.SymbolsIn(file) {
		if y.Kind != graph.KindFile {
			src.Names = append(src.Names, [3]int32{y.Line, y.Col, int32(y.Key)})
		}
	}
	for _, o := range s.OccurrencesIn(file, 0, math.MaxInt32) {
		src.Names = append(src.Names, [3]int32{o.Line, o.Col, int32(o.Symbol)})
	}
	return src
}
