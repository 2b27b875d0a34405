package graphdb

import (
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/dataflow"
)

// flowsTable holds each file's events, packed as package dataflow describes.
const flowsTable = `CREATE TABLE flows(file INTEGER PRIMARY KEY, packed BLOB)`

func writeFlows(in *inserter, g *graph.Graph) {
	in.into("flows")
	for i := range g.Files {
		if f := &g.Files[i]; f.Flow != nil && f.Text != nil { // the text has the names
			in.row(f.Key, f.Flow)
		}
	}
}

// Flow returns what a file's functions do with their variables, or nil if that was not stored.
func (d *DB) Flow(file graph.FileKey) ([]dataflow.Event, error) {
	packed, err := one[[]byte](d, "SELECT packed FROM flows WHERE file = ?", int64(file))
	if err != nil {
		return nil, err
	}
	events, err := dataflow.Unpack(packed)
	if err != nil {
		return nil, damaged(err)
	}
	return events, nil
}
