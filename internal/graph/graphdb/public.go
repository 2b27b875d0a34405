package graphdb

import (
	"fmt"
	"slices"
	"strings"
)

// The public views, with their columns.
const (
	NodesView = "nodes(id, name, kind, file_path, line, language)"
	EdgesView = "edges(src_id, dst_id, kind, line, confidence)"
)

// IndexedViews returns the statements that hide the public views behind equal ones,
// for one connection. The stored views spell out both ids of every edge before they
// compare any; these find an id's key in an index, and then compare integers.
func IndexedViews() string {
	view := func(name string) string {
		i := slices.IndexFunc(schema, func(s string) bool { return strings.HasPrefix(s, "CREATE VIEW "+name+"(") })
		_, body, _ := strings.Cut(schema[i], " AS\n")
		return body
	}
	statements := []string{
		"CREATE TEMP TABLE ids(key INTEGER PRIMARY KEY, id TEXT)",
		"INSERT INTO temp.ids SELECT * FROM main.ids",
		"CREATE INDEX temp.ids_by_id ON ids(id)",
		"CREATE TEMP VIEW " + NodesView + " AS " + view("nodes"),
	}
	// SQLite moves a condition into each arm of a union, but not through a join around it.
	var arms []string
	for i, arm := range strings.Split(view("links"), "UNION ALL") {
		statements = append(statements, fmt.Sprintf("CREATE TEMP VIEW links%d(src, dst, kind, line, confidence) AS %s", i, arm))
		arms = append(arms, fmt.Sprintf("SELECT a.id, b.id, kind, line, %s FROM links%d JOIN ids a ON a.key = src JOIN ids b ON b.key = dst", confidenceName, i))
	}
	return strings.Join(append(statements, "CREATE TEMP VIEW "+EdgesView+" AS "+strings.Join(arms, " UNION ALL ")), ";")
}
