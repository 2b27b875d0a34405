package graphdb

import (
	"database/sql"

	"example.com/codegraph/internal/graph"
)

const selectSymbols = `SELECT s.key, s.file, parent, namesake, s.flags, line, col, start_line, end_line,
  coalesce(f.path, external), name, qualified, kind, signature, doc FROM symbols s LEFT JOIN files f ON f.key = s.file `

func scanSymbol(rows *sql.Rows, s *graph.Symbol) error {
	return rows.Scan(num(&s.Key), num(&s.File), num(&s.Parent), num(&s.Namesake), num(&s.Flags),
		num(&s.Line), num(&s.Col), num(&s.StartLine), num(&s.EndLine),
		&s.Path, &s.Name, &s.Qualified, (*string)(&s.Kind), &s.Signature, &s.Doc)
}

// Symbol returns one symbol.
func (d *DB) Symbol(key graph.Key) (*graph.Symbol, error) {
	return byKey(d, scanSymbol, selectSymbols+"WHERE s.key = ?", key)
}

// SymbolsNamed returns the symbols of a name, in any case of its ASCII letters.
func (d *DB) SymbolsNamed(name string) ([]graph.Symbol, error) {
	return list(d, scanSymbol, selectSymbols+"WHERE name = ? COLLATE NOCASE ORDER BY s.key", name)
}

// SymbolsQualified returns the symbols of exactly a name whose qualified name
// ends with dotted, or is the end of it.
func (d *DB) SymbolsQualified(name, dotted string) ([]graph.Symbol, error) {
	return list(d, scanSymbol, selectSymbols+`WHERE name = ?1 COLLATE NOCASE AND name = ?1
  AND (?2 = ?1 OR substr(qualified, -length(?2)) = ?2 OR substr(?2, -length(qualified)) = qualified) ORDER BY s.key`, name, dotted)
}

// SymbolsIn returns a file's symbols in source order, after that of the file itself.
func (d *DB) SymbolsIn(file graph.FileKey) ([]graph.Symbol, error) {
	return list(d, scanSymbol, selectSymbols+"WHERE "+inFile+"ORDER BY s.key", int64(file))
}

// inFile is the condition that a symbol stands in the file whose key is ?1.
const inFile = `s.key BETWEEN (SELECT symbol FROM files WHERE key = ?1) AND (SELECT last_symbol FROM files WHERE key = ?1) `

// SymbolsAround returns a file's symbols whose extent holds a line, outermost first.
func (d *DB) SymbolsAround(file graph.FileKey, line int32) ([]graph.Symbol, error) {
	return list(d, scanSymbol, selectSymbols+"WHERE "+inFile+"AND (?2 BETWEEN start_line AND end_line OR line = ?2) ORDER BY s.key",
		int64(file), int64(line))
}

// SymbolsEnding returns a file's symbols whose qualified name ends with suffix.
func (d *DB) SymbolsEnding(file graph.FileKey, suffix string) ([]graph.Symbol, error) {
	return list(d, scanSymbol, selectSymbols+"WHERE "+inFile+"AND substr(qualified, -length(?2)) = ?2 ORDER BY s.key",
		int64(file), suffix)
}

// SymbolsOutside returns the symbols of some dependencies' packages, whose paths start with "ext:".
func (d *DB) SymbolsOutside(paths ...string) ([]graph.Symbol, error) {
	return listAmong(d, scanSymbol, selectSymbols+`WHERE s.key > coalesce((SELECT last_symbol FROM files ORDER BY key DESC LIMIT 1), 0)
  AND external`+among+"ORDER BY s.key", paths)
}

// LastKeys are the highest keys of a graph, each zero if there is none.
type LastKeys struct {
	Symbol graph.Key
	Inside graph.Key // of a symbol that is no dependency's
	File   graph.FileKey
}

// LastKeys reads no whole table.
func (d *DB) LastKeys() (LastKeys, error) {
	all, err := list(d, func(rows *sql.Rows, k *LastKeys) error {
		return rows.Scan(num(&k.Symbol), num(&k.Inside), num(&k.File))
	},
		`SELECT coalesce((SELECT max(key) FROM symbols), 0), coalesce((SELECT last_symbol FROM files ORDER BY key DESC LIMIT 1), 0),
  coalesce((SELECT max(key) FROM files), 0)`)
	if err != nil {
		return LastKeys{}, err
	}
	return all[0], nil
}

// KeysOfKind returns the keys of the symbols of a kind.
func (d *DB) KeysOfKind(kind graph.Kind) ([]graph.Key, error) {
	return keys[graph.Key](d, "SELECT key FROM symbols WHERE kind = ?", string(kind))
}

// Names returns every distinct name of a symbol.
func (d *DB) Names() ([]string, error) {
	return list(d, scanOne[string], "SELECT DISTINCT name COLLATE NOCASE FROM symbols")
}

const selectDeclarations = "SELECT symbol, file, line, col, start_line, end_line FROM declarations "

func scanDeclaration(rows *sql.Rows, d *graph.Declaration) error {
	return rows.Scan(num(&d.Symbol), num(&d.File), num(&d.Line), num(&d.Col), num(&d.StartLine), num(&d.EndLine))
}

// Declarations returns the places that declare a symbol, apart from its own.
func (d *DB) Declarations(symbol graph.Key) ([]graph.Declaration, error) {
	return list(d, scanDeclaration, selectDeclarations+"WHERE symbol = ? ORDER BY file, line, col", int64(symbol))
}

// DeclarationsIn returns the further declarations that stand in a file.
func (d *DB) DeclarationsIn(file graph.FileKey) ([]graph.Declaration, error) {
	return list(d, scanDeclaration, selectDeclarations+"WHERE file = ? ORDER BY line, col", int64(file))
}

const selectRelations = "SELECT src, dst, kind, confidence, direct FROM relations "

func scanRelation(rows *sql.Rows, r *graph.Relation) error {
	return rows.Scan(num(&r.From), num(&r.To), num(&r.Kind), num(&r.Confidence), &r.Direct)
}

// RelationsFrom returns what a symbol extends, implements, overrides or constructs.
func (d *DB) RelationsFrom(symbol graph.Key) ([]graph.Relation, error) {
	return list(d, scanRelation, selectRelations+"WHERE src = ? ORDER BY dst, kind", int64(symbol))
}

// RelationsTo returns what extends, implements, overrides or constructs a symbol.
func (d *DB) RelationsTo(symbol graph.Key) ([]graph.Relation, error) {
	return list(d, scanRelation, selectRelations+"WHERE dst = ? ORDER BY src, kind", int64(symbol))
}
