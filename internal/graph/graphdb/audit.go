package graphdb

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/limit"
)

// A digest shows that a database is as it was packed, not that it makes sense.
// An audit establishes what readers take for granted: every key leads to a row,
// so it can index a slice, and every number is safe to add to another.

// maxNumber bounds each line, column and count. No file has more bytes.
const maxNumber = 1 << 29

// rules hold for each row of a table. ?1, ?2 and ?3 are the last keys of the
// files, the symbols and the units.
var rules = [][2]string{
	{"units", "key BETWEEN 1 AND ?3 AND " + numbers("calls", "unresolved")},
	{"files f", "key BETWEEN 1 AND ?1 AND unit BETWEEN 0 AND ?3 AND last_symbol BETWEEN symbol AND ?2 AND " + numbers("lines") +
		" AND symbol = 1 + coalesce((SELECT last_symbol FROM files WHERE key = f.key - 1), 0)"},
	{"symbols s LEFT JOIN files f ON f.key = s.file", "s.key BETWEEN 1 AND ?2 AND parent BETWEEN 0 AND ?2 AND " +
		numbers("line", "col", "start_line", "end_line") + ` AND iif(s.file = 0,
  s.key > (SELECT coalesce(max(last_symbol), 0) FROM files) AND kind != 'file' AND external GLOB 'ext:*',
  s.key BETWEEN f.symbol AND f.last_symbol AND (kind = 'file') = (s.key = f.symbol))`},
	{"declarations", files("file") + symbols("symbol") + numbers("line", "col", "start_line", "end_line")},
	{"occurrences", files("file") + symbols("symbol", "within") + numbers("line", "col", "extra_lines", "end_col")},
	{"relations", symbols("src", "dst") + "1"},
	{"unresolved", files("file") + symbols("within") + numbers("line", "col")},
	{"likenesses", symbols("symbol", "other") + numbers("percent", "tokens")},
	{"cochanges", files("file", "other") + numbers("commits")},
	{"signals", files("file") + symbols("symbol") + numbers("line", "col")},
	{"tags", symbols("symbol") + "1"},
	{"registrations", symbols("src", "dst") + numbers("line")},
}

func files(columns ...string) string   { return eachOf(columns, " BETWEEN 1 AND ?1 AND ") }
func symbols(columns ...string) string { return eachOf(columns, " BETWEEN 1 AND ?2 AND ") }

func eachOf(columns []string, after string) string { return strings.Join(columns, after) + after }

func numbers(columns ...string) string {
	return eachOf(columns, fmt.Sprintf(" BETWEEN 0 AND %d AND ", maxNumber-1)) + "1"
}

type audit struct {
	*DB
	files, symbols, units int
	own                   int // the symbols that are not a dependency's
}

func (d *DB) audit() error {
	a := audit{DB: d}
	if err := d.db.QueryRow(`SELECT (SELECT count(*) FROM files), (SELECT count(*) FROM symbols), (SELECT count(*) FROM units),
  (SELECT count(*) FROM symbols WHERE file != 0)`).Scan(&a.files, &a.symbols, &a.units, &a.own); err != nil {
		return damaged(err)
	}
	for _, step := range []func() error{a.rows, a.entries, a.postings, a.spellings, a.chains, a.exports, a.searchIndex, a.analysis, a.structure, a.observations} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// verdict is err, or else says that what is not sound.
func verdict(err error, sound bool, what string) error {
	if err == nil && !sound {
		return fmt.Errorf("%w: a value in its %s is out of range", ErrDamaged, what)
	}
	return err
}

func every[T any](all []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(all, func(v T) bool { return !ok(v) })
}

func (a *audit) isFile(key graph.FileKey) bool { return 1 <= key && int(key) <= a.files }
func (a *audit) isSymbol(key graph.Key) bool   { return 1 <= key && int(key) <= a.symbols }
func (a *audit) isOwn(key graph.Key) bool      { return 1 <= key && int(key) <= a.own }

func areNumbers(all ...int32) bool {
	return every(all, func(n int32) bool { return 0 <= n && n < maxNumber })
}

func (a *audit) rows() error {
	for _, rule := range rules {
		if err := a.holds(rule[0], rule[1]); err != nil {
			return err
		}
	}
	return nil
}

func (a *audit) entries() error {
	if has, err := a.KeepsEntries(); !has {
		return err
	}
	return a.holds("entries", files("file")+symbols("within")+"handler BETWEEN 0 AND ?2 AND "+numbers("line", "col", "end_line", "end_col"))
}

// holds checks one of [rules], or the like.
func (a *audit) holds(table, rule string) error {
	bad, err := first(a.DB, scanOne[int], "SELECT ?3 FROM "+table+" WHERE ("+rule+") IS NOT TRUE LIMIT 1", a.files, a.symbols, a.units)
	return verdict(err, bad == nil, strings.Fields(table)[0])
}

// blobs checks each value of a query's one column, and keeps none.
func (a *audit) blobs(query string, check func([]byte) error) error {
	_, err := list(a.DB, func(rows *sql.Rows, _ *struct{}) error {
		var packed []byte
		return cmp.Or(rows.Scan(&packed), check(packed))
	}, query)
	return err
}

func (a *audit) postings() error {
	return a.blobs("SELECT packed FROM postings", func(packed []byte) error {
		all, err := unpackPostings(0, packed)
		return verdict(err, every(all, a.isPlaced), "postings")
	})
}

func (a *audit) isPlaced(o graph.Occurrence) bool {
	return a.isFile(o.File) && a.isSymbol(o.Within) && areNumbers(o.Line, o.Col, o.EndLine, o.EndCol)
}

func (a *audit) spellings() error {
	if has, err := a.HasSpellings(); !has {
		return err
	}
	return a.blobs("SELECT packed FROM spellings", func(packed []byte) error {
		all, err := unpackSpellings("", packed)
		return verdict(err, every(all, func(s graph.Spelling) bool {
			return a.isFile(s.File) && a.isSymbol(s.Within) && (s.Symbol == 0 || a.isSymbol(s.Symbol)) && areNumbers(s.Line, s.Col)
		}), "spellings")
	})
}

// searchIndex leaves the hits of a term to their reader, which knows the profiles' count.
func (a *audit) searchIndex() error {
	profiles, err := a.Profiles()
	return verdict(err, profiles.Count == a.own, "profiles")
}

func (a *audit) analysis() error {
	ranks, errRanks := a.Ranks()
	complexity, errComplexity := a.Complexity()
	dead, errDead := a.Dead()
	hooks, errHooks := a.Hooks()
	dependencies, errDependencies := a.Dependencies()
	vectors, errVectors := a.Vectors()
	boundaries, errBoundaries := a.Boundaries()
	return cmp.Or(
		verdict(errRanks, ranks == nil || len(ranks) == a.symbols, "ranks"),
		verdict(errComplexity, (complexity == nil || len(complexity) == a.symbols) && areNumbers(complexity...), "complexity"),
		verdict(errDead, every(dead, a.isOwn), "dead code"),
		verdict(errHooks, every(hooks, a.isOwn), "hooks"),
		verdict(errDependencies, every(dependencies, func(d graph.Dependency) bool {
			return a.isFile(d.From) && (a.isFile(d.To) || d.To == 0 && a.isSymbol(d.Package)) && areNumbers(d.Uses)
		}), "dependencies"),
		verdict(errVectors, every(vectors, func(v graph.Vector) bool { return a.isOwn(v.Symbol) }), "vectors"),
		verdict(errBoundaries, every(boundaries, func(b graph.Boundary) bool {
			return every(slices.Concat(b.From, b.Except, b.Deny, b.Allow), func(glob string) bool { return limit.Glob(glob) == nil })
		}), "boundaries"))
}

func (a *audit) structure() error {
	s, err := a.Structure()
	isTie := func(t graph.Tie) bool { return a.isFile(t.From) && a.isFile(t.To) && areNumbers(t.Uses) }
	isLayer := func(n int32) bool { return 0 <= n && int(n) <= a.files }
	return verdict(err, (s.Places == nil || len(s.Places) == a.files) &&
		every(s.Places, func(p graph.Place) bool { return isLayer(p.Layer) && areNumbers(p.Betweenness, p.Core, p.In, p.Out) }) &&
		every(s.Folders, func(f graph.Folder) bool { return isLayer(f.Layer) && areNumbers(f.In, f.Out) }) &&
		every(s.Communities, func(c graph.Community) bool { return areNumbers(c.Files, c.Lines) }) &&
		every(s.Cycles, func(c graph.Cycle) bool {
			return len(c.Members) > 0 && every(c.Members, a.isFile) && every(c.Breaks, isTie)
		}) &&
		every(s.Surprises, isTie), "structure")
}
