package graphdb_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
)

// drawFormulas draws some that share their operands.
func drawFormulas(t *rapid.T) []*graph.Formula {
	all := []*graph.Formula{nil}
	for range rapid.IntRange(1, 8).Draw(t, "formulas") {
		f := &graph.Formula{
			Op: graph.FormulaOp(rapid.IntRange(1, 40).Draw(t, "op")), Symbol: graph.Key(rapid.IntRange(0, 2).Draw(t, "symbol")),
			N: rapid.Int32().Draw(t, "n"), Name: rapid.String().Draw(t, "name"),
		}
		f.Of = append(f.Of, rapid.SliceOfN(rapid.SampledFrom(all), 0, 3).Draw(t, "operands")...)
		all = append(all, f)
	}
	return all[1:]
}

func TestFormulasComeBackAsWritten(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		g, formulas := sample(), drawFormulas(t)
		g.Typings = []graph.Typing{{Symbol: 1, Receiver: formulas[0], Bases: formulas}, {Symbol: 2, Value: formulas[len(formulas)-1], Shape: rapid.Uint32().Draw(t, "shape")}}
		for i, f := range formulas {
			at := graph.Occurrence{Within: 2, File: 1, Line: int32(i + 1), Col: 3, EndLine: int32(i + 2), EndCol: 1, Use: graph.UseCall, Exact: true}
			g.Chains = append(g.Chains, graph.Chain{Occurrence: at, Formula: f})
		}
		path := graphtest.Database(outer, g)
		db := must(graphdb.Open(path))
		defer db.Close()
		var chains []graph.Chain
		if err := errors.Join(graphdb.Check(path), db.EachChain(func(c *graph.Chain) { chains = append(chains, *c) })); err != nil {
			t.Fatal(err)
		}
		if typings := must(db.Typings([]graph.Key{1, 2, 3})); !reflect.DeepEqual(chains, g.Chains) || !reflect.DeepEqual(typings, g.Typings) {
			t.Errorf("got %v and %v", chains, typings)
		}
	})
}

func TestDamagedFormulasAreRefused(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("4002", depth) + "00" }
	for packed, want := range map[string]error{
		nested(graph.MaxFormulaDepth):     nil,
		nested(graph.MaxFormulaDepth + 1): graphdb.ErrDamaged,
		"01":                              graphdb.ErrDamaged, // it refers to none
		"12fe7f00":                        graphdb.ErrDamaged, // no such symbol
		"187e":                            graphdb.ErrDamaged, // the name ends early
		"10feffffff0f":                    graphdb.ErrDamaged, // more operands than bytes
	} {
		for _, row := range []string{"typings VALUES (1, x'" + packed + "', NULL, 0)", "chains VALUES (1, x'0202020200" + packed + "')"} {
			path := graphtest.Database(t, sample())
			must(connect(t, path).Exec("INSERT INTO " + row))
			if err := graphdb.Check(path); !errors.Is(err, want) {
				t.Errorf("with %.50s: got %v, want %v", row, err, want)
			}
		}
	}
}
