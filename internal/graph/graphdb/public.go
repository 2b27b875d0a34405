package graphdb

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	nodesView = "nodes(id, name, kind, file_path, line, language)"
	edgesView = "edges(src_id, dst_id, kind, line, confidence)"

	// PublicViews names what a user's query may read.
	PublicViews = nodesView + " and " + edgesView

	modelViews = "CREATE TABLE " + nodesView + "; CREATE TABLE " + edgesView
)

// A RowFunc takes a row of a user's query, and reports whether it wants more.
type RowFunc func(columns []string, values []any) bool

// A QueryError says what is wrong with a user's query.
type QueryError string

func (e QueryError) Error() string { return string(e) }

const errNotReading QueryError = "refused: a query must be a SELECT that only reads " + PublicViews

// indexedViews returns the statements that hide the public views behind equal ones,
// for one connection. The stored views spell out both ids of every edge before they
// compare any; these find an id's key in an index, and then compare integers.
func indexedViews() string {
	view := func(name string) string {
		i := slices.IndexFunc(schema, func(s string) bool { return strings.HasPrefix(s, "CREATE VIEW "+name+"(") })
		_, body, _ := strings.Cut(schema[i], " AS\n")
		return body
	}
	statements := []string{
		"CREATE TEMP TABLE ids(key INTEGER PRIMARY KEY, id TEXT)",
		"INSERT INTO temp.ids SELECT * FROM main.ids",
		"CREATE INDEX temp.ids_by_id ON ids(id)",
		"CREATE TEMP VIEW " + nodesView + " AS " + view("nodes"),
	}
	// SQLite moves a condition into each arm of a union, but not through a join around it.
	var arms []string
	for i, arm := range strings.Split(view("links"), "UNION ALL") {
		statements = append(statements, fmt.Sprintf("CREATE TEMP VIEW links%d(src, dst, kind, line, confidence) AS %s", i, arm))
		arms = append(arms, fmt.Sprintf("SELECT a.id, b.id, kind, line, %s FROM links%d JOIN ids a ON a.key = src JOIN ids b ON b.key = dst", confidenceName, i))
	}
	return strings.Join(append(statements, "CREATE TEMP VIEW "+edgesView+" AS "+strings.Join(arms, " UNION ALL ")), ";")
}

// checkStatement admits one statement that starts as a query does. The driver
// would drop a second one in silence, and no authorizer hears of VACUUM.
func checkStatement(query string) error {
	code := strings.TrimRight(strings.TrimSpace(blankQuotes(query)), "; \t\r\n")
	word := code[:strings.IndexFunc(code+" ", func(r rune) bool { return !unicode.IsLetter(r) })]
	switch {
	case !slices.Contains([]string{"SELECT", "WITH", "VALUES"}, strings.ToUpper(word)):
		return errNotReading
	case strings.Contains(code, ";"), strings.Contains(query, "\x00"):
		return QueryError("refused: give one statement at a time")
	}
	return nil
}

// blankQuotes puts a space for each comment, and two quotes for each string and quoted name.
func blankQuotes(query string) string {
	var code strings.Builder
next:
	for query != "" {
		for _, q := range [...][3]string{{"--", "\n", " "}, {"/*", "*/", " "}, {"'", "'", "''"}, {`"`, `"`, "''"}, {"`", "`", "''"}, {"[", "]", "''"}} {
			if rest, ok := strings.CutPrefix(query, q[0]); ok {
				_, query, _ = strings.Cut(rest, q[1])
				code.WriteString(q[2])
				continue next
			}
		}
		code.WriteByte(query[0])
		query = query[1:]
	}
	return code.String()
}
