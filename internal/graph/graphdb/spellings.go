package graphdb

import (
	"database/sql"
	"encoding/binary"
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
)

// spellingsTable holds the spellings of each name in order of position, each as a
// series of signed varints:
//
//	file − prev.file
//	line − prev.line, or line itself in another file
//	col
//	within − prev.within
//	form × 2, plus 1 if it is derived
//	symbol, for an echo only
//
// A graph without the table does not know its spellings, which is not the same as having none.
const spellingsTable = `CREATE TABLE spellings(name TEXT PRIMARY KEY, packed BLOB) WITHOUT ROWID`

func writeSpellings(in *inserter, g *graph.Graph) {
	in.into("spellings")
	var packed []byte
	var prev graph.Spelling
	for i, s := range g.Spellings {
		line, form := s.Line, int64(s.Form)<<1
		if s.File == prev.File {
			line -= prev.Line
		}
		if s.Derived {
			form |= 1
		}
		for _, n := range [...]int64{int64(s.File - prev.File), int64(line), int64(s.Col), int64(s.Within - prev.Within), form} {
			packed = binary.AppendVarint(packed, n)
		}
		if s.Form == graph.FormEcho {
			packed = binary.AppendVarint(packed, int64(s.Symbol))
		}
		prev = s
		if i+1 == len(g.Spellings) || g.Spellings[i+1].Name != s.Name {
			in.row(s.Name, packed)
			packed, prev = nil, graph.Spelling{}
		}
	}
}

func unpackSpellings(name string, packed []byte) (all []graph.Spelling, _ error) {
	var prev graph.Spelling
	for r := (varints{rest: packed}); len(r.rest) > 0; {
		s := graph.Spelling{Name: name, File: prev.File + graph.FileKey(r.next()), Line: int32(r.next())}
		if s.File == prev.File {
			s.Line += prev.Line
		}
		s.Col = int32(r.next())
		s.Within = prev.Within + graph.Key(r.next())
		form := r.next()
		s.Form, s.Derived = graph.Form(form>>1), form&1 != 0
		if s.Form == graph.FormEcho {
			s.Symbol = graph.Key(r.next())
		}
		if r.short {
			return nil, fmt.Errorf("%w: the spellings of %q end early", ErrDamaged, name)
		}
		all, prev = append(all, s), s
	}
	return all, nil
}

// HasSpellings reports whether the graph records its spellings.
func (d *DB) HasSpellings() (bool, error) { return d.hasSpellings() }

// Spellings returns those of some names, by name and position.
func (d *DB) Spellings(names []string) ([]graph.Spelling, error) {
	if has, err := d.HasSpellings(); !has {
		return nil, err
	}
	each, err := listAmong(d, func(rows *sql.Rows, all *[]graph.Spelling) (err error) {
		var name string
		var packed []byte
		err = rows.Scan(&name, &packed)
		if err == nil {
			*all, err = unpackSpellings(name, packed)
		}
		return err
	}, "SELECT name, packed FROM spellings WHERE name"+among+"ORDER BY name", names)
	return slices.Concat(each...), err
}
