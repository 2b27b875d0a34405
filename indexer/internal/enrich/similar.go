package enrich

import (
	"cmp"
	"math"
	"slices"

	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Functions are compared if one band of their MinHash signatures is equal. With
// these numbers that holds for 93% of the pairs that share half their runs, and
// for 99.9% of those that share 70%.
const (
	bands        = 20
	bandRows     = 3
	leastTokens  = 30
	leastPercent = 50
	rereads      = 16 // of a file: its functions overlap where they nest, or share a line
	mostAlike    = 5  // kept for each function
	bucketReach  = 8  // how many others in a bucket each meets, so that a thousand copies cost no million steps
)

// A body is one function's runs of tokens.
type body struct {
	symbol   graph.Key
	tokens   int32
	shingles []uint32
	bands    [bands]uint32
	best     []graph.Likeness
}

// findLikenesses pairs the functions that are near copies of each other.
func findLikenesses(g *graph.Graph, parsed syntax.Files) {
	bodies := readBodies(g, parsed)
	order := make([]uint64, len(bodies)) // a band's hash, then a place in bodies
	for band := range bands {
		for i := range bodies {
			order[i] = uint64(bodies[i].bands[band])<<32 | uint64(i)
		}
		slices.Sort(order)
		for i, one := range order {
			for _, other := range order[i+1 : min(i+1+bucketReach, len(order))] {
				if other>>32 != one>>32 {
					break
				}
				if a, b := &bodies[uint32(one)], &bodies[uint32(other)]; firstEqualBand(a, b) == band {
					compare(g, a, b)
				}
			}
		}
	}
	for i := range bodies {
		slices.SortFunc(bodies[i].best, func(a, b graph.Likeness) int { return int(a.Other - b.Other) })
		g.Likenesses = append(g.Likenesses, bodies[i].best...)
	}
}

func readBodies(g *graph.Graph, parsed syntax.Files) (bodies []body) {
	var tokens []uint32
	for _, f := range g.Files {
		if parsed[f.Path] == nil || f.Flags&(graph.Generated|graph.Vendored) != 0 {
			continue
		}
		table, allowance := position.New(f.Text), rereads*len(f.Text)
		for _, s := range g.SymbolsIn(f.Key) {
			if !s.Kind.Callable() || s.Kind == graph.KindTest && s.Flags&graph.Test == 0 {
				continue
			}
			start, end := table.Start(s.Line), table.Start(s.EndLine+1)
			allowance -= int(end - start)
			if allowance < 0 {
				break
			}
			tokens = appendTokens(tokens[:0], parsed[f.Path].Tokens(start, end))
			if len(tokens) >= leastTokens {
				set := shingles(tokens)
				bodies = append(bodies, body{symbol: s.Key, tokens: int32(len(tokens)), shingles: set, bands: signature(set)})
			}
		}
	}
	return bodies
}

// signature takes the least hash in each of some bins, which costs one hash for
// each run and not one for each row. An empty bin borrows from the next.
func signature(set []uint32) (hashes [bands]uint32) {
	var least [bands * bandRows]uint32
	for i := range least {
		least[i] = math.MaxUint32
	}
	for _, hash := range set {
		bin := hash % uint32(len(least))
		least[bin] = min(least[bin], hash)
	}
	for i := range least {
		from := i
		for least[from] == math.MaxUint32 && (from+1)%len(least) != i {
			from = (from + 1) % len(least)
		}
		// A band's rows lie far apart, so that they seldom borrow from one bin.
		hashes[i%bands] = (hashes[i%bands]^least[from])*0x9e3779b1 + 1
	}
	return hashes
}

func firstEqualBand(a, b *body) (band int) {
	for a.bands[band] != b.bands[band] {
		band++
	}
	return band
}

func compare(g *graph.Graph, a, b *body) {
	if x, y := g.Symbol(a.symbol), g.Symbol(b.symbol); x.File == y.File && x.StartLine <= y.EndLine && y.StartLine <= x.EndLine {
		return // one is nested in the other
	}
	percent := sharedPercent(a.shingles, b.shingles)
	a.keep(b.symbol, percent)
	b.keep(a.symbol, percent)
}

func (b *body) keep(other graph.Key, percent int32) {
	if percent < leastPercent {
		return
	}
	b.best = append(b.best, graph.Likeness{Symbol: b.symbol, Other: other, Percent: percent, Tokens: b.tokens})
	slices.SortFunc(b.best, func(x, y graph.Likeness) int { return int(cmp.Or(y.Percent-x.Percent, int32(x.Other-y.Other))) })
	b.best = b.best[:min(len(b.best), mostAlike)]
}
