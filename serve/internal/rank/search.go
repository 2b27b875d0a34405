// Package rank orders symbols by how well they answer a text: by its words, the
// names and places in it, their nearness in the graph, and their meaning.
package rank

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graphdb"
	"example.com/codegraph/internal/token"
	"example.com/codegraph/serve/internal/query"
)

// BM25's constants: how fast repeats of a term stop counting, and how much a
// long field is discounted.
const (
	saturation   = 1.2
	lengthWeight = 0.6
)

// maxCompletions is how many terms stand in for a word that the index lacks.
const maxCompletions = 8

// Weights say how much a term counts in each field.
type Weights [graphdb.Fields]float64

// A Match is a symbol that holds some of the terms asked for.
type Match struct {
	Symbol   graph.Key
	Score    float64
	Coverage float64 // the share of the terms that it holds, the rare ones counting more
	Traits   graphdb.Traits
}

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

	// Only [Ranker.loadShelves] fills these.
	shelves   []shelf // counted from 1
	shelfOf   []int32 // by key
	meanShelf float64

	vectors []graph.Vector // on first use
}

func (v *Ranker) loadCorpus() *corpus {
	if v.corpus != nil {
		return v.corpus
	}
	profiles, err := v.DB.Profiles()
	v.Check(err)
	v.corpus = &corpus{Profiles: profiles}
	for f := range graphdb.Fields {
		sum, filled := 1.0, 1.0
		for key := graph.Key(1); int(key) <= profiles.Count; key++ {
			if n := profiles.Length(key, f); n > 0 {
				sum, filled = sum+n, filled+1
			}
		}
		v.corpus.meanLength[f] = sum / filled
	}
	return v.corpus
}

// Score returns the BM25F score of every symbol that holds a term, in no order.
// Each group of terms counts as one: a symbol gets the best of its alternatives.
func (v *Ranker) Score(groups [][]string, weights Weights) []Match {
	c := v.loadCorpus()
	var matches []Match
	place := make([]int32, c.Count+1)         // in matches, counted from 1
	frequencies := make([]float32, c.Count+1) // of the present group
	var whole float64
	for _, group := range groups {
		var holders []graph.Key
		for _, term := range group {
			hits, err := v.DB.Hits(term)
			v.Check(err)
			for _, hit := range hits {
				if key := hit.Symbol; int(key) <= c.Count {
					frequency := c.frequency(hit, weights)
					if frequencies[key] == 0 && frequency > 0 {
						holders = append(holders, key)
					}
					frequencies[key] = max(frequencies[key], float32(frequency))
				}
			}
		}
		if len(holders) == 0 {
			continue
		}
		weight := rarity(len(holders), c.Count)
		whole += weight
		matches = slices.Grow(matches, len(holders))
		for _, key := range holders {
			frequency := float64(frequencies[key])
			frequencies[key] = 0
			if place[key] == 0 {
				matches = append(matches, Match{Symbol: key, Traits: c.Traits(key)})
				place[key] = int32(len(matches))
			}
			m := &matches[place[key]-1]
			m.Score += weight * saturate(frequency)
			m.Coverage += weight
		}
	}
	for i := range matches {
		matches[i].Coverage /= whole
	}
	return matches
}

func (c *corpus) frequency(hit graphdb.Hit, weights Weights) (sum float64) {
	for f, weight := range weights {
		if n := hit.Frequency(graphdb.Field(f)); n > 0 {
			sum += weight * float64(n) / (1 - lengthWeight + lengthWeight*c.Length(hit.Symbol, graphdb.Field(f))/c.meanLength[f])
		}
	}
	return sum
}

// weakest is the share of the best score below which a match is noise.
const weakest = 0.15

// Search returns the symbols that pass keep and match words, best first. Those
// whose name is the words come before all others.
func (v *Ranker) Search(words string, keep func(graph.Key) bool) []graph.Key {
	exact := v.exactly(words)
	matches := v.Score(v.termGroups(words), Weights{graphdb.FieldName: 4, graphdb.FieldHeader: 0.7, graphdb.FieldBody: 0.15})
	matches = slices.DeleteFunc(matches, func(m Match) bool { return exact[m.Symbol] > 0 || !keep(m.Symbol) })
	var best float64
	for i := range matches {
		m := &matches[i]
		m.Score *= m.Coverage * prior(m.Traits)
		best = max(best, m.Score)
	}
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Score < weakest*best })
	for key, fit := range exact {
		if c := v.corpus; keep(key) && int(key) <= c.Count {
			matches = append(matches, Match{Symbol: key, Score: best + 2*float64(fit) + prior(c.Traits(key))})
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), int(a.Symbol-b.Symbol)) })
	keys := make([]graph.Key, len(matches))
	for i, m := range matches {
		keys[i] = m.Symbol
	}
	return keys
}

// exactly rates the symbols that words name: 2 as spelled, 1 in another case.
func (v *Ranker) exactly(words string) map[graph.Key]int {
	words = strings.TrimSpace(words)
	exact := map[graph.Key]int{}
	for _, s := range v.Keep(v.DB.SymbolsNamed(words)) {
		exact[s.Key] = 1
		if s.Name == words {
			exact[s.Key] = 2
		}
	}
	if strings.ContainsAny(words, ".:#") && len(words) <= query.MaxNameLen {
		for _, s := range v.Named(words) {
			exact[s.Key] = 2
		}
	}
	return exact
}

// termGroups takes a word that the index lacks for the start of longer ones.
func (v *Ranker) termGroups(words string) (groups [][]string) {
	for _, term := range token.Terms(words) {
		group, err := v.DB.TermsFrom(term, maxCompletions)
		if v.Check(err) && (len(term) < 3 || slices.Contains(group, term)) {
			group = []string{term}
		}
		groups = append(groups, group)
	}
	return groups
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
