package possibleuses

import (
	"slices"
	"testing"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

func TestIndexedIgnoresTheOrderOfSymbols(t *testing.T) {
	db, err := graphdb.Open(graphtest.Database(t, graphtest.Build(map[string]string{"ctx.py": `# contexts ¶ file ctx
class App: ¶ def class App +1
    def push(self): ... ¶ def method App.push
class Request: ¶ def class Request +1
    def push(self): ... ¶ def method Request.push
def run(ctx, other): ¶ def function run +2
    ctx.push() ¶ call ctx.py::App.push inferred; unknown push
    other.push() ¶ unknown push
`})))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	v := query.NewView(joined.Alone(db), "", "")
	app, request := v.Named("App.push")[0], v.Named("Request.push")[0]
	for name, c := range map[string]struct {
		symbols []*graph.Symbol
		want    []int32
	}{
		"the one that is used": {[]*graph.Symbol{app}, []int32{8}},
		"the other":            {[]*graph.Symbol{request}, []int32{7, 8}},
		"both":                 {[]*graph.Symbol{app, request}, []int32{8}},
		"both, reversed":       {[]*graph.Symbol{request, app}, []int32{8}},
	} {
		var got []int32
		for _, r := range Indexed(v, c.symbols) {
			got = append(got, r.Line)
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s: got the lines %v, want %v", name, got, c.want)
		}
	}
}
