package graphdb

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"fmt"

	"example.com/codegraph/internal/graph"
)

// exportsTable has an empty name where that is the symbol's own.
const exportsTable = `CREATE TABLE exports(holder INT, name TEXT, symbol INT, module TEXT, passed TEXT, incidental INT,
  PRIMARY KEY(holder, name, symbol, module, passed)) WITHOUT ROWID`

// variantsTable packs each place as three signed varints, by how much its file and its line
// exceed those of the one before, and its column.
const variantsTable = `CREATE TABLE variants(symbol INT, module TEXT, name TEXT, declared TEXT, call TEXT, places BLOB)`

func writeExports(in *inserter, g *graph.Graph) {
	in.into("exports")
	for _, e := range g.Exports {
		if e.Symbol != 0 && e.Name == g.Symbol(e.Symbol).Name {
			e.Name = ""
		}
		in.row(int64(e.Holder), e.Name, int64(e.Symbol), e.Passed.Module, e.Passed.Name, e.Incidental)
	}
}

func writeVariants(in *inserter, g *graph.Graph) {
	in.into("variants")
	for _, v := range g.Variants {
		var packed []byte
		var prev graph.Position
		for _, at := range v.Places {
			for _, n := range [...]int32{int32(at.File - prev.File), at.Line - prev.Line, at.Col} {
				packed = binary.AppendVarint(packed, int64(n))
			}
			prev = at
		}
		in.row(int64(v.Symbol), v.Imported.Module, v.Imported.Name, v.Declared, v.Call, packed)
	}
}

// KeepsExports reports whether the graph's writer recorded exports and variants.
func (d *DB) KeepsExports() (bool, error) { return d.has(exportsTable) }

// Exports returns them all, by holder and name.
func (d *DB) Exports() ([]graph.Export, error) {
	if has, err := d.KeepsExports(); !has {
		return nil, err
	}
	return list(d, func(rows *sql.Rows, e *graph.Export) error {
		return rows.Scan(num(&e.Holder), &e.Name, num(&e.Symbol), &e.Passed.Module, &e.Passed.Name, &e.Incidental)
	}, `SELECT holder, iif(e.name = '', coalesce(s.name, ''), e.name), symbol, module, passed, incidental
FROM exports e LEFT JOIN symbols s ON s.key = e.symbol ORDER BY 1, 2, 3, 4, 5`)
}

// Variants returns them all, by symbol.
func (d *DB) Variants() ([]graph.Variant, error) {
	if has, err := d.has(variantsTable); !has {
		return nil, err
	}
	return list(d, scanVariant, "SELECT * FROM variants ORDER BY rowid")
}

func scanVariant(rows *sql.Rows, v *graph.Variant) error {
	var r varints
	err := rows.Scan(num(&v.Symbol), &v.Imported.Module, &v.Imported.Name, &v.Declared, &v.Call, &r.rest)
	for at := (graph.Position{}); len(r.rest) > 0 && !r.short; {
		at = graph.Position{File: at.File + graph.FileKey(r.next()), Line: at.Line + int32(r.next()), Col: int32(r.next())}
		v.Places = append(v.Places, at)
	}
	if r.short {
		return fmt.Errorf("the places of symbol %d end early", v.Symbol)
	}
	return err
}

func (a *audit) exports() error {
	exports, errExports := a.Exports()
	variants, errVariants := a.Variants()
	return cmp.Or(
		verdict(errExports, every(exports, func(e graph.Export) bool {
			return (e.Holder == 0 || a.isOwn(e.Holder)) && (e.Symbol == 0 || a.isOwn(e.Symbol))
		}), "exports"),
		verdict(errVariants, every(variants, func(v graph.Variant) bool { return a.isSymbol(v.Symbol) }), "variants"))
}
