//go:build cgo

package graphdb

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-sqlite3"
)

// The bounds of a user's query, beside [maxHeap].
const (
	maxValue = 32 << 10 // a function of strings cannot be interrupted, so they stay short
	maxQuery = 64 << 10
)

// A console runs users' queries, apart from the connection that the tools use.
//
// The driver does not tell an authorizer whether a table is read through a view.
// So a query must first compile on a model that has the public views and no more.
type console struct {
	graph, model *sqlite3.SQLiteConn
}

// Select runs one query of the public views for at most the given time, and passes
// each row to yield until that returns false. What is wrong with the query is a [QueryError].
func (d *DB) Select(ctx context.Context, limit time.Duration, query string, yield RowFunc) (columns []string, err error) {
	err = d.withConsole(func(c *console) error {
		return boundHeap(ctx, func(ctx context.Context) (err error) {
			ctx, cancel := context.WithTimeout(ctx, limit)
			defer cancel()
			if err = c.vet(query); err == nil {
				columns, err = c.run(ctx, query, yield)
			}
			return err
		})
	})
	return columns, err
}

// Scan passes each row of a public view to yield, however long that takes.
func (d *DB) Scan(ctx context.Context, view string, yield func(values []any)) error {
	return d.withConsole(func(c *console) error {
		_, err := c.run(ctx, "SELECT * FROM "+view, func(_ []string, values []any) bool {
			yield(values)
			return true
		})
		return err
	})
}

func (d *DB) withConsole(use func(*console) error) (err error) {
	d.consoleMu.Lock()
	defer d.consoleMu.Unlock()
	if d.console == nil {
		if d.console, err = d.openConsole(); err != nil {
			return err
		}
	}
	return use(d.console)
}

func (c *console) run(ctx context.Context, query string, yield RowFunc) (columns []string, _ error) {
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

func (c *console) vet(query string) error {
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
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return QueryError(err.Error() + "; the views are " + PublicViews)
}

func (d *DB) openConsole() (_ *console, err error) {
	c := new(console)
	defer func() {
		if err != nil {
			c.close()
		}
	}()
	if c.graph, err = d.reconnect(); err != nil {
		return nil, err
	}
	if c.model, err = dial(":memory:"); err != nil {
		return nil, err
	}
	for conn, setUp := range map[*sqlite3.SQLiteConn]string{c.graph: indexedViews(), c.model: modelViews} {
		if _, err := conn.Exec(readPragmas+"; PRAGMA temp_store=MEMORY;"+setUp+"; PRAGMA query_only=ON", nil); err != nil {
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
func (d *DB) reconnect() (*sqlite3.SQLiteConn, error) {
	if name, err := URI(d.path, readOptions); err == nil {
		if conn, err := dial(name); err == nil {
			if now, err := os.Stat(d.path); err == nil && os.SameFile(now, d.file) {
				return conn, nil
			}
			_ = conn.Close()
		}
	}
	open, err := d.db.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	defer open.Close()
	conn, err := dial("")
	if err != nil {
		return nil, err
	}
	return conn, open.Raw(func(source any) error {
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

func (c *console) close() {
	if c == nil {
		return
	}
	for _, conn := range []*sqlite3.SQLiteConn{c.graph, c.model} {
		if conn != nil {
			_ = conn.Close() // nothing was written
		}
	}
}
