package export

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/graph/graphdb"
)

// writeSQLite writes a database in which nodes and edges are tables.
func writeSQLite(w io.Writer, g *Graph) error {
	dir, err := os.MkdirTemp("", cachedir.OwnTempPrefix())
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "graph.db")
	name, err := graphdb.URI(path, "mode=rwc&_journal=OFF&_sync=OFF")
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite3", name)
	if err != nil {
		return err
	}
	if err := errors.Join(fill(db, g), db.Close()); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

func fill(db *sql.DB, g *Graph) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	run := func(statement string, values ...any) {
		if err == nil {
			_, err = tx.Exec(statement, values...)
		}
	}
	run(fmt.Sprintf("PRAGMA application_id = %d", binary.BigEndian.Uint32([]byte(artifact.SQLiteID))))
	run("CREATE TABLE nodes(id TEXT, name TEXT, kind TEXT, file_path TEXT, line INT, language TEXT)")
	run("CREATE TABLE edges(src_id TEXT, dst_id TEXT, kind TEXT, line INT, confidence TEXT)")
	for _, n := range g.Nodes {
		run("INSERT INTO nodes VALUES(?, ?, ?, nullif(?, ''), nullif(?, 0), nullif(?, ''))", n.ID, n.Name, n.Kind, n.File, n.Line, n.Language)
	}
	for _, e := range g.Edges {
		run("INSERT INTO edges VALUES(?, ?, ?, nullif(?, 0), ?)", e.From, e.To, e.Kind, e.Line, e.Confidence)
	}
	run("CREATE INDEX by_id ON nodes(id); CREATE INDEX by_src ON edges(src_id); CREATE INDEX by_dst ON edges(dst_id)")
	if err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}
