package quality

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

const (
	copyPercent = 80
	copyTokens  = 50
)

// duplicates gives one finding for a function and its copies, ranked by the tokens that they repeat.
func (a *Audit) duplicates() (_ string, found []Finding) {
	pairs, err := a.DB.Likenesses(copyPercent)
	a.Check(err)
	var firsts []graph.Likeness
	copies, first := map[graph.Key][]graph.Likeness{}, map[graph.Key]graph.Key{}
	for _, l := range pairs {
		if l.Tokens < copyTokens || a.complexityOf(l.Symbol) == 0 || a.complexityOf(l.Other) == 0 || first[l.Other] != 0 {
			continue
		}
		if first[l.Symbol] == 0 {
			first[l.Symbol], firsts = l.Symbol, append(firsts, l)
		}
		first[l.Other] = first[l.Symbol]
		copies[first[l.Other]] = append(copies[first[l.Other]], l)
	}
	for _, l := range firsts {
		var ids []string
		for _, c := range copies[l.Symbol] {
			ids = append(ids, a.Symbol(c.Other).ID())
		}
		least := slices.MinFunc(copies[l.Symbol], func(a, b graph.Likeness) int { return int(a.Percent - b.Percent) })
		f := a.at(a.Symbol(l.Symbol), int(l.Tokens)*len(ids), "%d tokens, %d%% like %s", l.Tokens, least.Percent, some(ids))
		f.Confidence, f.Fields = graph.Inferred, []query.Field{{Name: "copies", Value: ids}}
		found = append(found, f)
	}
	return fmt.Sprintf("%d%% of token runs shared, names and literals apart", copyPercent), found
}
