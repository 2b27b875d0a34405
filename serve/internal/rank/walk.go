package rank

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// The walk starts from the best matches, its seeds, returns to them with the
// chance restart at each step, and ends after maxPushes.
const (
	seeds     = 12
	restart   = 0.3
	maxPushes = 48
)

// walkFrom approximates personalised PageRank by local pushes (Andersen, Chung
// and Lang), along uses in both directions. It rates from 0 to 1 what flows into
// each symbol from others, so a seed gains only if its neighbours matter too.
//
// A seed that holds 1 and has five neighbours keeps nothing, and gives each
// 0.7/(5+2) = 0.1. Whichever symbol then holds most is the next to give.
func (v *Ranker) walkFrom(matches []Match) map[graph.Key]float64 {
	var waiting []Match // the rank that each symbol has yet to pass on
	index := map[graph.Key]int{}
	give := func(key graph.Key, amount float64) {
		if _, known := index[key]; !known {
			index[key], waiting = len(waiting), append(waiting, Match{Symbol: key})
		}
		waiting[index[key]].Score += amount
	}
	for _, l := range matches[:min(len(matches), seeds)] {
		give(l.Symbol, l.Score*l.Score)
	}
	received := map[graph.Key]float64{}
	var most float64
	for push := 0; push < maxPushes && len(waiting) > 0; push++ {
		from := slices.MaxFunc(waiting, func(a, b Match) int { return cmp.Compare(a.Score, b.Score) })
		waiting[index[from.Symbol]].Score = 0
		next := v.adjacent(from.Symbol)
		for _, key := range next {
			// A symbol with one neighbour is no reason to favour that one above all.
			amount := (1 - restart) * from.Score / float64(len(next)+2)
			give(key, amount)
			received[key] += amount
			most = max(most, received[key])
		}
	}
	for key := range received {
		received[key] /= most
	}
	return received
}

// hub is how many users make a symbol too common to say anything about each.
const hub = 60

// adjacent returns the product's functions and types that use a symbol, or that it uses.
func (v *Ranker) adjacent(symbol graph.Key) (keys []graph.Key) {
	var users []query.Neighbor
	if uses, err := v.DB.MostUses(symbol); v.Check(err) && uses < 100*hub { // more are not worth reading to count their users
		users = v.Incoming(symbol)
	}
	if len(users) > hub {
		users = nil
	}
	for _, n := range slices.Concat(v.Outgoing(symbol), users) {
		if v.corpus.isProductBody(n.Symbol) {
			keys = append(keys, n.Symbol)
		}
	}
	return keys
}
