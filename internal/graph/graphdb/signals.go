package graphdb

import (
	"database/sql"

	"example.com/codegraph/internal/graph"
)

const (
	signalsTable = `CREATE TABLE signals(role TEXT, topic TEXT, detail TEXT, framework TEXT,
  symbol INT, file INT, line INT, col INT)`
	tagsTable          = `CREATE TABLE tags(name TEXT, symbol INT, PRIMARY KEY(name, symbol)) WITHOUT ROWID`
	registrationsTable = `CREATE TABLE registrations(src INT, dst INT, line INT, PRIMARY KEY(src, dst, line)) WITHOUT ROWID`
)

func writeSignals(in *inserter, g *graph.Graph) {
	in.into("signals")
	for _, s := range g.Signals {
		in.row(s.Role, s.Topic, s.Detail, s.Framework, s.Symbol, s.File, s.Line, s.Col)
	}
}

func writeTags(in *inserter, g *graph.Graph) {
	in.into("tags")
	for _, t := range g.Tags {
		in.row(t.Name, t.Symbol)
	}
	in.into("registrations")
	for _, r := range g.Registrations {
		in.row(r.From, r.To, r.Line)
	}
}

// Signals returns every end of a soft link, by position.
func (d *DB) Signals() ([]graph.Signal, error) {
	return list(d, func(rows *sql.Rows, s *graph.Signal) error {
		return rows.Scan((*string)(&s.Role), &s.Topic, &s.Detail, &s.Framework, num(&s.Symbol), num(&s.File), num(&s.Line), num(&s.Col))
	}, "SELECT * FROM signals ORDER BY rowid")
}

// Tagged returns the symbols that have a tag, in order of key.
func (d *DB) Tagged(name string) ([]graph.Key, error) {
	return keys[graph.Key](d, "SELECT symbol FROM tags WHERE name = ?", name)
}
