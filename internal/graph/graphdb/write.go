package graphdb

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
)

// Write stores the graph in a new database at path, where there must be no
// file or an empty one. The same graph gives the same bytes.
func Write(ctx context.Context, path string, g *graph.Graph) error {
	return WriteEarly(ctx, path, g, func() error { return nil })
}

// WriteEarly is [Write] for a graph whose [graph.Derived] is still being worked out.
// It starts on the rest, and reads that part only after derived has returned nil.
func WriteEarly(ctx context.Context, path string, g *graph.Graph, derived func() error) (err error) {
	// There is no journal: a file that was not finished is never published.
	db, err := connect(path, "mode=rwc&_mutex=no"+keepStatements, fmt.Sprintf(
		"PRAGMA page_size=4096; PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA secure_delete=ON;"+
			"PRAGMA temp_store=MEMORY; PRAGMA cache_size=-32768; PRAGMA application_id=%d; PRAGMA user_version=%d", applicationID, Version))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	var indexes []string
	for _, statement := range slices.Concat(schema, []string{parentIndex, derivedTable, spellingsTable, entriesTable, chainsTable, typingsTable, exportsTable, variantsTable}) {
		if strings.HasPrefix(statement, "CREATE INDEX") {
			indexes = append(indexes, statement)
		} else if _, err := tx.Exec(statement); err != nil {
			return err
		}
	}
	terms := make(chan *termIndex, 1)
	go func() { terms <- indexTerms(ctx, g) }()
	in := &inserter{ctx: ctx, tx: tx}
	for _, write := range linkedTables {
		write(in, g)
	}
	if err := derived(); err != nil {
		return err
	}
	for _, write := range tables {
		write(in, g)
	}
	(<-terms).write(in)
	in.flush()
	if in.err != nil {
		return in.err
	}
	// Built from sorted rows, an index has full pages that lie together, and packs smaller.
	if _, err := tx.Exec(strings.Join(indexes, ";")); err != nil {
		return err
	}
	return tx.Commit()
}

// linkedTables come first, and read nothing of [graph.Derived].
var linkedTables = []func(*inserter, *graph.Graph){
	writeMeta, writeUnits, writeFiles, writeSources, writeSymbols, writeDeclarations,
	writeOccurrences, writePostings, writeRelations, writeUnresolved, writeChains, writeTypings, writeExports, writeVariants,
}

var tables = []func(*inserter, *graph.Graph){
	writeDerived, writeStructure, writeFlows, writeLikenesses, writeVectors,
	writeSignals, writeEntries, writeTags, writeSpellings, writeObservations,
}

func writeMeta(in *inserter, g *graph.Graph) {
	meta := map[string]string{metaMinReader: strconv.Itoa(MinReader)}
	maps.Copy(meta, g.Meta)
	in.into("meta")
	for _, key := range slices.Sorted(maps.Keys(meta)) {
		in.row(key, meta[key])
	}
}

func writeUnits(in *inserter, g *graph.Graph) {
	in.into("units")
	for i, u := range g.Units {
		in.row(i+1, u.Root, u.Language, u.Status, u.Cause, u.Calls, u.Unresolved)
	}
}

func writeFiles(in *inserter, g *graph.Graph) {
	last := make([]graph.Key, len(g.Files)+1)
	for i := range g.Symbols {
		last[g.Symbols[i].File] = g.Symbols[i].Key
	}
	in.into("files")
	for i := range g.Files {
		f := &g.Files[i]
		in.row(f.Key, f.Path, f.Language, f.Package, f.Unit, f.Symbol, last[f.Key], f.Tier, f.Cause, f.Flags, f.Lines, int64(f.Hash))
	}
}

func hasSource(g *graph.Graph) bool { return g.Meta[graph.MetaSource] != "none" }

func writeSources(in *inserter, g *graph.Graph) {
	in.into("sources")
	for i := range g.Files {
		if f := &g.Files[i]; len(f.Text) > 0 && hasSource(g) {
			in.row(f.Key, f.Text)
		}
	}
}

func writeSymbols(in *inserter, g *graph.Graph) {
	in.into("symbols")
	for i := range g.Symbols {
		s := &g.Symbols[i]
		external := ""
		if s.External() {
			external = s.Path
		}
		in.row(int64(s.Key), int64(s.File), int64(s.Parent), external, s.Name, s.Qualified, int64(s.Namesake), string(s.Kind),
			int64(s.Flags), int64(s.Line), int64(s.Col), int64(s.StartLine), int64(s.EndLine), s.Signature, s.Doc)
	}
}

func writeDeclarations(in *inserter, g *graph.Graph) {
	in.into("declarations")
	for _, d := range g.Declarations {
		in.row(d.Symbol, d.File, d.Line, d.Col, d.StartLine, d.EndLine)
	}
}

func writeOccurrences(in *inserter, g *graph.Graph) {
	in.into("occurrences")
	for o := range g.AllOccurrences {
		// Values that are already int64 spare the driver a reflection each.
		in.row(int64(o.File), int64(o.Line), int64(o.Col), int64(o.Symbol), int64(o.Within), role(o), extraLines(o), int64(o.EndCol))
	}
}

func writePostings(in *inserter, g *graph.Graph) {
	packed := make([][]byte, len(g.Symbols)+1)
	prev := make([]*graph.Occurrence, len(g.Symbols)+1)
	var start graph.Occurrence
	for o := range g.AllOccurrences {
		if prev[o.Symbol] == nil {
			prev[o.Symbol] = &start
		}
		packed[o.Symbol] = appendPosting(packed[o.Symbol], prev[o.Symbol], o)
		prev[o.Symbol] = o
	}
	in.into("postings")
	for key, b := range packed {
		if b != nil {
			in.row(int64(key), b)
		}
	}
}

func writeRelations(in *inserter, g *graph.Graph) {
	in.into("relations")
	for _, r := range g.Relations {
		in.row(r.From, r.To, r.Kind, r.Confidence, r.Direct)
	}
}

func writeUnresolved(in *inserter, g *graph.Graph) {
	in.into("unresolved")
	for _, u := range g.Unresolved {
		in.row(u.Name, u.File, u.Line, u.Col, u.Within)
	}
}
