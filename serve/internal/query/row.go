package query

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// A Row is one place in an answer: a declaration, or an occurrence. It holds
// keys, so that only the rows that are shown cost a symbol or a text.
type Row struct {
	File       *graph.File
	Line, Col  int32
	From, To   int32     // the lines of a declaration or a call; zero if there are none
	Symbol     graph.Key // the symbol declared, or the one around an occurrence
	Used       graph.Key // the symbol that an occurrence names; zero for a declaration
	Use        graph.Use
	Confidence graph.Confidence
	Form       graph.Form // how a row that only spells a name does so
	Fields     []Field    // what a tool adds, such as a distance
	Today      bool       // its lines already refer to [View.Text]
	Edited     bool       // the signature that the graph has for it is out of date
}

// IsUse reports whether the row is an occurrence.
func (r *Row) IsUse() bool { return r.Used != 0 || r.Use == graph.UseMention }

// InDoubt reports whether the row is a name in code that was written or edited since indexing.
func (r *Row) InDoubt() bool {
	return r.Today && (r.Form == graph.FormUnparsed || slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Name == EditedField.Name }))
}

// A Field is a further fact of a row or a reply. Its name is its key in JSON.
type Field struct {
	Name  string
	Value any
	Mark  string // how the text form shows it on a row; "" for not at all
}

// SymbolRow returns the row of a symbol's own declaration.
func (v *View) SymbolRow(s *graph.Symbol) Row { return declared(v.FileOf(s), s.Key, s.Span) }

// SymbolRows returns a row for each symbol, in the order of [Sort].
func (v *View) SymbolRows(symbols []*graph.Symbol) []Row {
	rows := make([]Row, len(symbols))
	for i, s := range symbols {
		rows[i] = v.SymbolRow(s)
	}
	Sort(rows)
	return rows
}

// DeclarationRow returns the row of any declaration.
func (v *View) DeclarationRow(d graph.Declaration) Row {
	return declared(v.File(d.File), d.Symbol, d.Span)
}

func declared(file *graph.File, symbol graph.Key, at graph.Span) Row {
	row := Row{File: file, Line: at.Line, Col: at.Col, From: at.StartLine, To: at.EndLine, Symbol: symbol}
	if file.Key != 0 {
		row.Line, row.Col = max(row.Line, 1), max(row.Col, 1)
	}
	if file.Tier != graph.TierPrecise {
		row.Confidence = graph.Inferred
	}
	return row
}

// OccurrenceRows returns a row for each occurrence, in the order of [Sort].
func (v *View) OccurrenceRows(occurrences []graph.Occurrence) []Row {
	rows := make([]Row, 0, len(occurrences))
	for _, run := range v.byFile(occurrences) {
		rows = run.appendRows(rows)
	}
	Sort(rows)
	return rows
}

// Sort orders rows by repository, the local one first, then by file and position: product code,
// then tests, then generated and vendored code, then dependencies.
func Sort(rows []Row) {
	slices.SortFunc(rows, func(a, b Row) int {
		if a.File != b.File {
			if c := CompareFiles(a.File, b.File); c != 0 {
				return c
			}
		}
		return int(cmp.Or(a.Line-b.Line, a.Col-b.Col, int32(a.Used-b.Used), int32(a.Symbol-b.Symbol)))
	})
}

// CompareFiles is the order of files in [Sort].
func CompareFiles(a, b *graph.File) int {
	if c := cmp.Or(strings.Compare(a.Repository, b.Repository), FileOrder(a)-FileOrder(b)); c != 0 {
		return c
	}
	return strings.Compare(a.Path, b.Path)
}

// FileOrder is the place of a file in the order of [Sort]; zero for product code.
func FileOrder(f *graph.File) int {
	switch {
	case f.Symbol == 0 && f.Lines == 0:
		return 3
	case f.Flags&(graph.Generated|graph.Vendored) != 0:
		return 2
	case f.Flags&graph.TestFile != 0:
		return 1
	}
	return 0
}

// ReasonField names the field that says why a row is in an answer.
const ReasonField = "reason"

// DeclarationRows returns a row for each declaration of some symbols, in the order of [Sort].
func (v *View) DeclarationRows(symbols []*graph.Symbol) (rows []Row) {
	for _, s := range symbols {
		for _, d := range v.Declarations(s) {
			rows = append(rows, v.DeclarationRow(d))
		}
	}
	Sort(rows)
	return rows
}

// OnePerLine keeps the first of the sorted rows on each line.
func OnePerLine(rows []Row) []Row {
	return slices.CompactFunc(rows, func(a, b Row) bool { return a.File.Path == b.File.Path && a.Line == b.Line })
}
