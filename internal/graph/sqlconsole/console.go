// Package sqlconsole runs a user's SQL on the public views of a graph, within bounds
// of time and memory, and on a connection that the tools do not share.
package sqlconsole

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"

	"example.com/codegraph/internal/graph/graphdb"
)

// The bounds of a user's query, beside [maxHeap].
const (
	maxValue = 32 << 10 // a function of strings cannot be interrupted, so they stay short
	maxQuery = 64 << 10
)

// Views names what a user's query may read.
const Views = graphdb.NodesView + " and " + graphdb.EdgesView

// A Console serves one query at a time.
//
// The driver does not tell an authorizer whether a table is read through a view.
// So a query must first compile on a model that has the public views and no more.
type Console struct {
	graph, model *sqlite3.SQLiteConn
}

// A RowFunc takes a row of a query, and reports whether it wants more.
type RowFunc func(columns []string, values []any) bool

// Select runs one query of the public views for at most the given time, and passes
// each row to yield until that returns false. What is wrong with the query is a [QueryError].
func Select(ctx context.Context, db *graphdb.DB, limit time.Duration, query string, yield RowFunc) (columns []string, err error) {
	err = boundHeap(ctx, func(ctx context.Context) error {
		c, err := Open(db)
		if err != nil {
			return err
		}
		defer c.Close()
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		err = c.vet(query)
		if err == nil {
			columns, err = c.run(ctx, query, yield)
		}
		return err
	})
	return columns, err
}

// Scan passes each row of a public view to yield, however long that takes.
func (c *Console) Scan(ctx context.Context, view string, yield func(values []any)) error {
	_, err := c.run(ctx, "SELECT * FROM "+view, func(_ []string, values []any) bool {
		yield(values)
		return true
	})
	return err
}

func (c *Console) run(ctx context.Context, query string, yield RowFunc) (columns []string, _ error) {
	stmt, err := c.graph.Prepare(query)
	if err != nil {
		return nil, explainQuery(err)
	}
	defer stmt.Close()
	rows, err := stmt.(*sqlite3.SQLiteStmt).QueryContext(ctx, nil)
	if err != nil {
		return nil, explainQuery(err)
	}
	defer rows.Close()
	columns = rows.Columns()
	for row := make([]driver.Value, len(columns)); ; {
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return columns, nil
		} else if err != nil {
			return nil, errors.Join(ctx.Err(), explainQuery(err))
		}
		values := make([]any, len(row))
		for i := range row {
			values[i] = row[i]
		}
		if !yield(columns, values) {
			return columns, nil
		}
	}
}

func (c *Console) vet(query string) error {
	if err := checkStatement(query); err != nil {
		return err
	}
	stmt, err := c.model.Prepare(query)
	if err != nil {
		return explainQuery(err)
	}
	defer stmt.Close()
	if stmt.NumInput() > 0 {
		return QueryError("a query takes no parameters: write the values into it")
	}
	return nil
}

func explainQuery(err error) error {
	failure, _ := errors.AsType[sqlite3.Error](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return err
	case failure.Code == sqlite3.ErrAuth, strings.HasPrefix(err.Error(), "not authorized"):
		return errNotReading
	case failure.Code == sqlite3.ErrNomem:
		return errHeap
	case failure.Code == sqlite3.ErrTooBig:
		return QueryError(fmt.Sprintf("refused: a value may have at most %d KB, and a query %d KB", maxValue>>10, maxQuery>>10))
	case failure.Code == sqlite3.ErrCorrupt:
		return fmt.Errorf("%w: %w", graphdb.ErrDamaged, err)
	}
	return QueryError(err.Error() + "; the views are " + Views)
}

// Open returns a console of a graph, for the caller to close.
func Open(db *graphdb.DB) (_ *Console, err error) {
	c := new(Console)
	defer func() {
		if err != nil {
			c.Close()
		}
	}()
	if c.graph, err = reconnect(db); err != nil {
		return nil, err
	}
	if c.model, err = dial(":memory:"); err != nil {
		return nil, err
	}
	const modelViews = "CREATE TABLE " + graphdb.NodesView + "; CREATE TABLE " + graphdb.EdgesView
	for conn, setUp := range map[*sqlite3.SQLiteConn]string{c.graph: graphdb.IndexedViews(), c.model: modelViews} {
		if _, err := conn.Exec(graphdb.ReadPragmas+"; PRAGMA temp_store=MEMORY;"+setUp+"; PRAGMA query_only=ON", nil); err != nil {
			return nil, err
		}
		conn.SetLimit(sqlite3.SQLITE_LIMIT_LENGTH, maxValue)
		conn.SetLimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, maxQuery)
		conn.SetLimit(sqlite3.SQLITE_LIMIT_COLUMN, 100)
		conn.SetLimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
	}
	c.graph.RegisterAuthorizer(authorize)
	c.model.RegisterAuthorizer(authorize)
	return c, nil
}

func authorize(action int, table, function, _ string) int {
	const recursive = 33 // SQLITE_RECURSIVE, which the driver leaves out
	table = strings.ToLower(table)
	switch {
	case action == sqlite3.SQLITE_SELECT, action == recursive,
		action == sqlite3.SQLITE_READ && !strings.HasPrefix(table, "sqlite_") && !strings.HasPrefix(table, "pragma_"),
		action == sqlite3.SQLITE_FUNCTION && function != "load_extension" && function != "fts3_tokenizer":
		return sqlite3.SQLITE_OK
	}
	return sqlite3.SQLITE_DENY
}

// reconnect opens the graph once more. If its path now leads elsewhere, it copies
// the graph from the open connection to a database that vanishes when closed.
func reconnect(db *graphdb.DB) (*sqlite3.SQLiteConn, error) {
	if conn := db.Redial(); conn != nil {
		return conn.(*sqlite3.SQLiteConn), nil
	}
	conn, err := dial("")
	if err != nil {
		return nil, err
	}
	return conn, db.Raw(func(source any) error {
		backup, err := conn.Backup("main", source.(*sqlite3.SQLiteConn), "main")
		if err != nil {
			return err
		}
		_, err = backup.Step(-1)
		return errors.Join(err, backup.Finish())
	})
}

func dial(name string) (*sqlite3.SQLiteConn, error) {
	conn, err := new(sqlite3.SQLiteDriver).Open(name)
	if err != nil {
		return nil, err
	}
	return conn.(*sqlite3.SQLiteConn), nil
}

// Close releases the connections.
func (c *Console) Close() {
	for _, conn := range []*sqlite3.SQLiteConn{c.graph, c.model} {
		if conn != nil {
			_ = conn.Close() // nothing was written
		}
	}
}
