// Package rank orders symbols by how well they answer a text: by its words, the
// names and places in it, their nearness in the graph, and their meaning.
package rank

import (
	"cmp"
	"math"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/query"
)

// BM25's constants: how fast repeats of a term stop counting, and how much a
// long field is discounted.
const (
	saturation   = 1.2
	lengthWeight = 0.6
)

// A Ranker orders the symbols of one graph.
type Ranker struct {
	*query.View
	corpus *corpus
}

// Of returns the ranker of a view.
func Of(v *query.View) *Ranker {
	return query.Kept(v, func(v *query.View) *Ranker { return &Ranker{View: v} })
}

// A corpus is what BM25 needs to know of all symbols.
type corpus struct {
	graphdb.Profiles
	meanLength [graphdb.Fields]float64

	// Only [Ranker.loadDocuments] fills these.
	documents    []document // counted from 1
	documentOf   []int32    // by key
	meanDocument float64

	vectors []graph.Vector // on first use
}

// meanSample is about how many symbols give the mean lengths of a larger graph.
const meanSample = 30_000

func (v *Ranker) loadCorpus() *corpus {
	if v.corpus != nil {
		return v.corpus
	}
	profiles, err := v.DB.Profiles()
	v.Check(err)
	v.corpus = &corpus{Profiles: profiles}
	step := graph.Key(profiles.Count/meanSample) | 1
	for f := range graphdb.Fields {
		sum, filled := 1.0, 1.0
		for key := graph.Key(1); int(key) <= profiles.Count; key += step {
			if n := profiles.Length(key, f); n > 0 {
				sum, filled = sum+n, filled+1
			}
		}
		v.corpus.meanLength[f] = sum / filled
	}
	return v.corpus
}

// fieldWeights say how much a term counts in each field.
type fieldWeights [graphdb.Fields]float64

func (c *corpus) frequency(hit graphdb.Hit, weights fieldWeights) (sum float64) {
	for f, weight := range weights {
		if n := hit.Frequency(graphdb.Field(f)); n > 0 {
			sum += weight * float64(n) / (1 - lengthWeight + lengthWeight*c.Length(hit.Symbol, graphdb.Field(f))/c.meanLength[f])
		}
	}
	return sum
}

// prior is how likely a symbol is to be wanted, whatever the words. It is at most 1.
func prior(traits graphdb.Traits) float64 {
	p := 1.0
	if traits&graphdb.HasBody == 0 {
		p *= 0.75
	}
	if traits&graphdb.IsPublic == 0 {
		p *= 0.95
	}
	if traits&graphdb.InTest != 0 {
		p *= 0.5
	}
	if traits&graphdb.Foreign != 0 {
		p *= 0.35
	}
	return p
}

// rarity is BM25's inverse document frequency.
func rarity(holders, all int) float64 {
	return math.Log(1 + (float64(all-holders)+0.5)/(float64(holders)+0.5))
}

func saturate(frequency float64) float64 { return frequency / (saturation + frequency) }

// A Match is a symbol that may be what a text is about.
type Match struct {
	Symbol graph.Key
	Score  float64
	Line   int32 // the line of it that the text names, or zero
}

// best returns the n matches of the highest score, best first. It reorders matches.
func best(matches []Match, n int) []Match {
	compare := func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), int(a.Symbol-b.Symbol)) }
	kept, cut := matches[:0], false
	for _, l := range matches {
		if cut && compare(l, kept[n-1]) > 0 {
			continue
		}
		kept = append(kept, l)
		if len(kept)/2 > n {
			slices.SortFunc(kept, compare)
			kept, cut = kept[:n], true
		}
	}
	slices.SortFunc(kept, compare)
	return kept[:min(len(kept), n)]
}

func keysOf(matches []Match) []graph.Key {
	keys := make([]graph.Key, len(matches))
	for i, l := range matches {
		keys[i] = l.Symbol
	}
	return keys
}
