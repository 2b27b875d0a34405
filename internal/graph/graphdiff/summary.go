package graphdiff

import (
	"cmp"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
)

// Moved is a file, or a symbol in it, that has another path and the same text.
const Moved How = "moved"

// A Summary lists all that differs between two graphs.
type Summary struct {
	Files        Delta[FileRow]       `json:"files"`
	Symbols      Delta[SymbolRow]     `json:"symbols"`
	Dependencies Delta[DependencyRow] `json:"dependencies"`
	Notes        []string             `json:"notes"`
}

// A Delta is the rows of one sort.
type Delta[Row any] struct {
	Added   []Row `json:"added"`
	Removed []Row `json:"removed"`
	Changed []Row `json:"changed"`
}

func newDelta[Row any]() Delta[Row] { return Delta[Row]{[]Row{}, []Row{}, []Row{}} }

func (d *Delta[Row]) add(row Row, inOld, inNew bool) {
	switch {
	case !inOld:
		d.Added = append(d.Added, row)
	case !inNew:
		d.Removed = append(d.Removed, row)
	default:
		d.Changed = append(d.Changed, row)
	}
}

// A FileRow is a file that differs.
type FileRow struct {
	File    string `json:"file"`
	OldFile string `json:"old_file,omitempty"` // if it moved
}

// A SymbolRow is a symbol as it is, or as it was if it is removed.
type SymbolRow struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Kind         string `json:"kind"`
	File         string `json:"file"`
	Line         int32  `json:"line"`
	Change       How    `json:"change"`
	Signature    string `json:"signature"`
	OldSignature string `json:"old_signature,omitempty"` // if it differs
	OldID        string `json:"old_id,omitempty"`        // if it differs
}

// A DependencyRow says how often a file uses another, or an "ext:" package.
type DependencyRow struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Uses    int32  `json:"uses"`
	OldUses int32  `json:"old_uses"`
}

// Summarize compares two graphs.
func Summarize(before, after *graphdb.DB) (*Summary, error) {
	files, err := Compare(before, after)
	if err != nil {
		return nil, err
	}
	s := &Summary{newDelta[FileRow](), newDelta[SymbolRow](), newDelta[DependencyRow](), []string{}}
	moved := map[string]string{}
	for _, f := range files {
		row := FileRow{File: f.Path()}
		if f.Old != nil && f.Old.Path != row.File {
			row.OldFile, moved[f.Old.Path] = f.Old.Path, row.File
			_, olds, errOld := read(before, f.Old)
			_, news, errNew := read(after, f.New)
			if err := cmp.Or(errOld, errNew); err != nil {
				return nil, err
			}
			f.Symbols = nil
			for _, pair := range pairSymbols(olds, news) {
				f.Symbols = append(f.Symbols, Change{pair, Moved})
			}
		}
		s.Files.add(row, f.Old != nil, f.New != nil)
		for _, c := range f.Symbols {
			s.Symbols.add(symbolRow(c), c.Old != nil, c.New != nil)
		}
	}
	if slices.ContainsFunc(files, func(f File) bool { return f.Lines == nil && f.Old != nil && f.New != nil }) {
		s.Notes = append(s.Notes, "The text of some changed files is not in both artifacts, so a changed body shows only if its length changed.")
	}
	return s, s.compareDependencies(before, after, moved)
}

func symbolRow(c Change) SymbolRow {
	s := cmp.Or(c.New, c.Old)
	row := SymbolRow{ID: s.ID(), Name: s.Name, Kind: string(s.Kind), File: s.Path, Line: s.Line, Change: c.How, Signature: s.Signature}
	switch {
	case c.Old == nil:
		row.Change = Added
	case c.New == nil:
		row.Change = Removed
	case c.Old.Signature != s.Signature && s.Kind != graph.KindTest: // of a type or field too
		row.Change, row.OldSignature = Signature, c.Old.Signature
	}
	if c.Old != nil && c.Old.ID() != row.ID {
		row.OldID = c.Old.ID()
	}
	return row
}

func (s *Summary) compareDependencies(before, after *graphdb.DB, moved map[string]string) error {
	olds, errOld := dependencies(before, moved)
	news, errNew := dependencies(after, nil)
	all := maps.Clone(olds)
	maps.Copy(all, news)
	for _, edge := range slices.SortedFunc(maps.Keys(all), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		was, inOld := olds[edge]
		is, inNew := news[edge]
		if inOld != inNew || was != is {
			s.Dependencies.add(DependencyRow{edge[0], edge[1], is, was}, inOld, inNew)
		}
	}
	return cmp.Or(errOld, errNew)
}

// dependencies counts uses by the paths at their two ends, with files under their names after any move.
func dependencies(db *graphdb.DB, moved map[string]string) (map[[2]string]int32, error) {
	uses := map[[2]string]int32{}
	files, errFiles := db.Files()
	all, errAll := db.Dependencies()
	if err := cmp.Or(errFiles, errAll); err != nil {
		return uses, err
	}
	paths := map[graph.FileKey]string{}
	for _, f := range files {
		paths[f.Key] = cmp.Or(moved[f.Path], f.Path)
	}
	packages := map[graph.Key]string{}
	for _, d := range all {
		if d.To == 0 && packages[d.Package] == "" {
			symbol, err := db.Symbol(d.Package)
			if err != nil {
				return uses, err
			}
			packages[d.Package] = symbol.Path
		}
		uses[[2]string{paths[d.From], cmp.Or(paths[d.To], packages[d.Package])}] += d.Uses
	}
	return uses, nil
}
