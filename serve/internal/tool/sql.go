package tool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/codegraph/internal/graph/sqlconsole"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// The bounds of a query, beside those that package sqlconsole sets.
const (
	sqlTime  = 3 * time.Second
	sqlRows  = 1_000_000
	sqlBytes = 8 << 20 // of the rows that are kept for one page
)

var sqlTool = &Tool{
	Name: "sql",
	Summary: "One read-only SQLite SELECT over " + sqlconsole.Views +
		". Edge kinds: calls, references, imports, defines, inherits, overrides, mentions, registers.",
	Details: "It reads the graph as it was indexed, whatever has been edited since. In JSON, each row has the query's columns. " +
		"A query is refused if it writes, attaches, sets a pragma or reads another table, or passes 3 seconds, a million rows, 512 MB, or 32 KB in one value.",
	Handler: handle(runSQL),
}

type sqlArgs struct {
	Query string `arg:"words" help:"The statement."`
}

func runSQL(c *Call, args *sqlArgs) (*render.Reply, error) {
	wanted, room := cmp.Or(c.Page.Limit, math.MaxInt32), min(c.Page.Bytes(), sqlBytes)
	if c.Page.JSON {
		wanted, room = cmp.Or(c.Page.Limit, render.DefaultLimit), sqlBytes
	}
	table, total := new(render.Table), 0
	columns, err := sqlconsole.Select(c.Context, c.DB.Local.DB, sqlTime, strings.TrimPrefix(args.Query, "\uFEFF"), func(columns []string, values []any) bool {
		switch total++; {
		case total <= c.Page.Offset:
			table.Skipped++
		case len(table.Rows) >= wanted || room < 0:
			table.Beyond++
		default:
			row := sqlRecord(columns, values)
			table.Rows, room = append(table.Rows, row), room-len(row.Text)-1
		}
		return total <= sqlRows
	})
	_, wrong := errors.AsType[sqlconsole.QueryError](err)
	switch {
	case c.Context.Err() != nil:
		return nil, c.Context.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return nil, usagef("sql: refused: the query ran for more than %v; narrow it, or give a recursion an end", sqlTime)
	case total > sqlRows:
		return nil, usagef("sql: refused: the query gives more than %d rows; add a LIMIT", sqlRows)
	case c.Page.JSON && table.Beyond > 0 && len(table.Rows) < wanted:
		return nil, usagef("sql: refused: the page passes %d MB; lower --limit", sqlBytes>>20)
	case wrong:
		return nil, usagef("sql: %s", render.Clean(err.Error()))
	case err != nil:
		return nil, err
	}
	return &render.Reply{
		Lines:  []string{render.Count(total, "row") + ": " + strings.Join(columns, "\t")},
		Fields: []query.Field{{Name: "columns", Value: columns}},
		Table:  table,
	}, nil
}

func sqlRecord(columns []string, values []any) render.Record {
	texts, fields := make([]string, len(values)), make([]query.Field, len(values))
	for i, value := range values {
		switch v := value.(type) {
		case []byte:
			value = fmt.Sprintf("x'%x'", v)
		case float64:
			if math.IsInf(v, 0) { // JSON has no such number
				value = fmt.Sprint(v)
			}
		}
		texts[i] = strings.ReplaceAll(fmt.Sprint(value), "\t", `\t`)
		if value == nil {
			texts[i] = "NULL"
		}
		fields[i] = query.Field{Name: columns[i], Value: value}
		if slices.Contains(columns[:i], columns[i]) {
			fields[i].Name = fmt.Sprintf("%s:%d", columns[i], i+1)
		}
	}
	return render.Record{Text: strings.Join(texts, "\t"), Fields: fields}
}
