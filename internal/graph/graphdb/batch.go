package graphdb

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"slices"

	"example.com/codegraph/internal/graph"
)

// A walk over the graph asks about thousands of symbols at each step, and a
// query costs several times what a row does. So these take a whole step.

// among is the condition that a column has one of the values of a JSON array.
const among = " IN (SELECT value FROM json_each(?)) "

// listAmong is [list] for a query whose one argument is that of [among].
func listAmong[T, V any](d *DB, scan func(*sql.Rows, *T) error, query string, values []V) ([]T, error) {
	if len(values) == 0 {
		return nil, nil
	}
	array, err := json.Marshal(values)
	if err != nil {
		return nil, err
	}
	return list(d, scan, query, string(array))
}

// SymbolsAmong returns the symbols that have the given keys.
func (d *DB) SymbolsAmong(symbols []graph.Key) ([]graph.Symbol, error) {
	return listAmong(d, scanSymbol, selectSymbols+"WHERE s.key"+among, symbols)
}

// FilesAmong returns the files that have the given keys, without their texts.
func (d *DB) FilesAmong(files []graph.FileKey) ([]graph.File, error) {
	return listAmong(d, scanFile, selectFiles+"WHERE key"+among, files)
}

// RelationsFromAny is [DB.RelationsFrom] for several symbols.
func (d *DB) RelationsFromAny(symbols []graph.Key) ([]graph.Relation, error) {
	return listAmong(d, scanRelation, selectRelations+"WHERE src"+among+"ORDER BY src, dst, kind", symbols)
}

// RelationsOfAny returns the relations that have one of some symbols at either end.
func (d *DB) RelationsOfAny(symbols []graph.Key) ([]graph.Relation, error) {
	from, errFrom := d.RelationsFromAny(symbols)
	to, errTo := listAmong(d, scanRelation, selectRelations+"WHERE dst"+among+"ORDER BY src, dst, kind", symbols)
	return append(from, to...), cmp.Or(errFrom, errTo)
}

// OccurrencesOfEach returns the uses of each symbol that has any, by rising key.
func (d *DB) OccurrencesOfEach(symbols []graph.Key) ([][]graph.Occurrence, error) {
	all, err := listAmong(d, func(rows *sql.Rows, uses *[]graph.Occurrence) (err error) {
		var symbol graph.Key
		var packed []byte
		err = rows.Scan(num(&symbol), &packed)
		if err == nil {
			*uses, err = unpackPostings(symbol, packed)
		}
		return err
	}, "SELECT symbol, packed FROM postings WHERE symbol"+among+"ORDER BY symbol", symbols)
	return slices.DeleteFunc(all, func(uses []graph.Occurrence) bool { return len(uses) == 0 }), err
}

// UnresolvedNamed returns the calls of some names whose target is not known.
func (d *DB) UnresolvedNamed(names []string) ([]graph.Unresolved, error) {
	return listAmong(d, scanUnresolved, selectUnresolved+"WHERE name"+among, names)
}

// MembersNamed returns the repository's methods, fields and properties that have exactly one of some
// names; if ofInterfaces, only those whose type may be an interface or a protocol.
func (d *DB) MembersNamed(names []string, ofInterfaces bool) ([]graph.Symbol, error) {
	query := selectSymbols + "WHERE name COLLATE NOCASE" + among + "AND s.file != 0 AND kind IN ('method', 'field', 'property') "
	if ofInterfaces {
		query += "AND (SELECT kind IN ('interface', 'type') OR instr(signature, 'Protocol') FROM symbols WHERE key = s.parent) "
	}
	all, err := listAmong(d, scanSymbol, query+"ORDER BY s.key", names)
	sorted := slices.Sorted(slices.Values(names))
	return slices.DeleteFunc(all, func(s graph.Symbol) bool {
		_, found := slices.BinarySearch(sorted, s.Name)
		return !found
	}), err
}

// SymbolsUnder returns the symbols of some parents, in order of key.
func (d *DB) SymbolsUnder(parents ...graph.Key) ([]graph.Symbol, error) {
	return listAmong(d, scanSymbol, selectSymbols+"WHERE parent"+among+"ORDER BY s.key", parents)
}

// Tests returns every symbol that a framework runs as a test. It reads all symbols.
func (d *DB) Tests() ([]graph.Symbol, error) {
	return list(d, scanSymbol, selectSymbols+"WHERE s.flags & ? ORDER BY s.key", int64(graph.Test))
}

// FilesHolding returns the files whose text holds a string. It reads every text.
func (d *DB) FilesHolding(text string) ([]graph.FileKey, error) {
	return keys[graph.FileKey](d, "SELECT file FROM sources WHERE instr(text, ?)", []byte(text))
}

// PackagesOutside returns the path of each package of a dependency that the code names.
func (d *DB) PackagesOutside() ([]string, error) {
	return list(d, scanOne[string], `SELECT DISTINCT external FROM symbols
  WHERE key > coalesce((SELECT last_symbol FROM files ORDER BY key DESC LIMIT 1), 0) ORDER BY external`)
}
