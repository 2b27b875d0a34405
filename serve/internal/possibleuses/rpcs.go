package possibleuses

import (
	"cmp"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// rpcEnds returns the calls and the handlers of the rpcs among some symbols. They name
// what a plugin made of the rpc, often in another letter case, and so are no uses of it.
func rpcEnds(v *query.View, symbols []*graph.Symbol) (rows []query.Row) {
	rpcs := map[string]graph.Key{} // by the path on the wire
	for _, s := range symbols {
		if f := v.FileOf(s); s.Kind == graph.KindMethod && f.Lang().Stored {
			rpcs[graph.RPCTopic(f.Package, strings.TrimSuffix(s.Qualified, "."+s.Name), s.Name)] = s.Key
		}
	}
	if len(rpcs) == 0 {
		return nil
	}
	all, err := v.DB.Signals()
	v.Check(err)
	for _, s := range all {
		if rpc := rpcs[cmp.Or(s.Topic, s.Detail)]; rpc != 0 && (s.Role == graph.Serves || s.Role == graph.Requests) {
			end := graph.Spelling{File: s.File, Line: s.Line, Col: s.Col, Within: s.Symbol, Form: graph.FormMember}
			if row, ok := today(v, rowOf(v.File(s.File), &end, rpc)); ok {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// requestsTo returns the requests of other repositories that run one of some symbols, or may.
func requestsTo(v *query.View, symbols []*graph.Symbol) (rows []query.Row) {
	requests, handlers, err := v.DB.RequestsTo(symbols)
	v.Check(err)
	for i, s := range requests {
		at := graph.Spelling{File: s.File, Line: s.Line, Col: s.Col, Within: s.Symbol, Form: graph.FormRequest}
		if row, ok := today(v, rowOf(v.File(s.File), &at, handlers[i])); ok {
			rows = append(rows, row)
		}
	}
	return rows
}
