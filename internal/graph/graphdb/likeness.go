package graphdb

import (
	"database/sql"

	"example.com/codegraph/internal/graph"
)

const (
	likenessTable = `CREATE TABLE likenesses(symbol INT, other INT, percent INT, tokens INT, PRIMARY KEY(symbol, other)) WITHOUT ROWID`
	coChangeTable = `CREATE TABLE cochanges(file INT, other INT, commits INT, PRIMARY KEY(file, other)) WITHOUT ROWID`
)

func writeLikenesses(in *inserter, g *graph.Graph) {
	in.into("likenesses")
	for _, l := range g.Likenesses {
		in.row(int64(l.Symbol), int64(l.Other), int64(l.Percent), int64(l.Tokens))
	}
	in.into("cochanges")
	for _, c := range g.CoChanges {
		in.row(int64(c.File), int64(c.Other), int64(c.Commits))
	}
}

const selectLikenesses = "SELECT symbol, other, percent, tokens FROM likenesses "

func scanLikeness(rows *sql.Rows, l *graph.Likeness) error {
	return rows.Scan(num(&l.Symbol), num(&l.Other), num(&l.Percent), num(&l.Tokens))
}

// LikenessesOf returns the functions that are most like one, best first.
func (d *DB) LikenessesOf(symbol graph.Key) ([]graph.Likeness, error) {
	return list(d, scanLikeness, selectLikenesses+"WHERE symbol = ? ORDER BY percent DESC, other", int64(symbol))
}

// Likenesses returns each pair that is at least so alike once, the longest first.
func (d *DB) Likenesses(percent int) ([]graph.Likeness, error) {
	return list(d, scanLikeness, selectLikenesses+"WHERE percent >= ? AND symbol < other ORDER BY tokens DESC, symbol, other", percent)
}

const selectCoChanges = "SELECT file, other, commits FROM cochanges "

func scanCoChange(rows *sql.Rows, c *graph.CoChange) error {
	return rows.Scan(num(&c.File), num(&c.Other), num(&c.Commits))
}

// CoChanges returns the files that change with one, most often first, after the file itself.
func (d *DB) CoChanges(file graph.FileKey) ([]graph.CoChange, error) {
	return list(d, scanCoChange, selectCoChanges+"WHERE file = ? ORDER BY other != file, commits DESC, other", int64(file))
}

// Churn returns how many commits changed each file. It is empty if no history was read.
func (d *DB) Churn() (map[graph.FileKey]int32, error) {
	all, err := list(d, scanCoChange, selectCoChanges+"WHERE file = other")
	commits := map[graph.FileKey]int32{}
	for _, c := range all {
		commits[c.File] = c.Commits
	}
	return commits, err
}
