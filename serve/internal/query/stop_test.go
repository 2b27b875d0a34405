package query_test

import (
	"context"
	"errors"
	"testing"

	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

func TestWorkStopsAtItsNextUseOfTheGraph(t *testing.T) {
	db, err := graphdb.Open(graphtest.Database(t, graphtest.Build(map[string]string{"a.go": "func f() {} ¶ def function f"})))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	v, steps := query.NewView(joined.Alone(db), "", ""), 0
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = v.Until(ctx, func() error {
		for ; steps < 100; steps++ {
			if steps == 3 {
				cancel()
			}
			v.Symbol(2)
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || steps != 3 || v.Symbol(2).Name != "f" {
		t.Errorf("got %v after %d steps, and then %q", err, steps, v.Symbol(2).Name)
	}
}
