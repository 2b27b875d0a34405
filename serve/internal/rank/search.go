package rank

import (
	"math"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/searchterms"
	"example.com/codegraph/serve/internal/query"
)

// maxCompletions is how many terms stand in for a word that the index lacks.
const maxCompletions = 8

// weakest is the share of the best score below which a match is noise.
const weakest = 0.15

var searchWeights = fieldWeights{graphdb.FieldName: 4, graphdb.FieldHeader: 0.7, graphdb.FieldBody: 0.15}

// Found is the start of a ranking.
type Found struct {
	Best  []Ranked
	Total int
	Note  string // why the graph's models were not used, if they were not
}

// A Ranked is a symbol that a search found. Scores fall along a ranking.
type Ranked struct {
	Symbol    graph.Key
	Score     float64
	Exactness int // zero unless the words are its name
}

// How exactly words name a symbol.
const (
	InOtherCase = 1
	Spelled     = 2
)

// Search ranks the symbols that pass keep and match words, and returns the first
// n. Those whose name is the words come before all others.
func (v *Ranker) Search(words string, keep func(graph.Key) bool, n int) Found {
	if !v.goesByMeaning(words) {
		return v.SearchWords(words, keep, n)
	}
	byWords := v.SearchWords(words, keep, math.MaxInt32).Best
	keys := make([]graph.Key, len(byWords))
	for i, r := range byWords {
		keys[i] = r.Symbol
	}
	keys, note := v.withMeaning(words, keys, keep)
	found, score := Found{Total: len(keys), Note: note}, 1.0
	for i, key := range keys[:min(len(keys), n)] {
		if i < len(byWords) { // the scores stay in their places
			score = byWords[i].Score
		}
		found.Best = append(found.Best, Ranked{Symbol: key, Score: score})
	}
	return found
}

// SearchWords is [Ranker.Search] without the graph's models.
func (v *Ranker) SearchWords(words string, keep func(graph.Key) bool, n int) Found {
	c, exact := v.loadCorpus(), v.exactly(words)
	matches, top := c.score(v.wordsOf(words), func(key graph.Key) bool { return exact[key] == 0 && keep(key) })
	for key, fit := range exact {
		if int(key) <= c.Count && keep(key) {
			matches = append(matches, Match{Symbol: key, Score: top + 2*float64(fit) + prior(c.Traits(key))})
		}
	}
	found := Found{Total: len(matches)}
	for _, m := range best(matches, n) {
		found.Best = append(found.Best, Ranked{m.Symbol, m.Score, exact[m.Symbol]})
	}
	return found
}

// A word is one term that is asked for, or the terms that stand in for it.
type word struct {
	hits   []graphdb.Hit // by rising key; a symbol has one for each of the terms
	weight float64
}

// score returns the matches that are no noise, and the best score. A score is
// BM25F's, times the prior and the share of the words that a symbol holds, the
// rare ones counting more.
//
// It merges the words' hits, so its time and memory follow those and not the
// size of the graph.
func (c *corpus) score(words []word, keep func(graph.Key) bool) (matches []Match, top float64) {
	var whole float64
	for _, w := range words {
		whole += w.weight
	}
	for key := graph.Key(0); int(key) <= c.Count; {
		next, held, bm25 := graph.Key(math.MaxInt32), 0.0, 0.0
		for i := range words {
			w, frequency := &words[i], 0.0
			if len(w.hits) > 0 && w.hits[0].Symbol == key {
				held += w.weight
			}
			for ; len(w.hits) > 0 && w.hits[0].Symbol == key; w.hits = w.hits[1:] {
				frequency = max(frequency, c.frequency(w.hits[0], searchWeights))
			}
			bm25 += w.weight * saturate(frequency)
			if len(w.hits) > 0 {
				next = min(next, w.hits[0].Symbol)
			}
		}
		if held > 0 {
			if score := bm25 * held / whole * prior(c.Traits(key)); score >= weakest*top && keep(key) {
				matches, top = append(matches, Match{Symbol: key, Score: score}), max(top, score)
			}
		}
		key = next
	}
	return slices.DeleteFunc(matches, func(l Match) bool { return l.Score < weakest*top }), top
}

// exactly rates the symbols that words name.
func (v *Ranker) exactly(words string) map[graph.Key]int {
	words = strings.TrimSpace(words)
	exact := map[graph.Key]int{}
	for _, s := range v.Keep(v.DB.SymbolsNamed(words)) {
		exact[s.Key] = InOtherCase
		if s.Name == words {
			exact[s.Key] = Spelled
		}
	}
	if strings.ContainsAny(words, ".:#") && len(words) <= query.MaxNameLen {
		for _, s := range v.Named(words) {
			exact[s.Key] = Spelled
		}
	}
	return exact
}

// wordsOf leaves out the words that no symbol holds. It takes one that the index
// lacks for the start of longer ones.
func (v *Ranker) wordsOf(text string) (words []word) {
	for _, term := range searchterms.Terms(text) {
		hits, err := v.DB.Hits(term)
		holders := len(hits)
		if v.Check(err) && holders == 0 && len(term) >= 3 {
			hits, holders = v.completions(term)
		}
		if holders > 0 {
			words = append(words, word{hits: hits, weight: rarity(holders, v.corpus.Count)})
		}
	}
	return words
}

// completions returns the hits of the terms that start so, and how many symbols have any.
func (v *Ranker) completions(prefix string) (all []graphdb.Hit, holders int) {
	terms, err := v.DB.TermsFrom(prefix, maxCompletions)
	v.Check(err)
	for _, term := range terms {
		hits, err := v.DB.Hits(term)
		v.Check(err)
		all = append(all, hits...)
	}
	slices.SortFunc(all, func(a, b graphdb.Hit) int { return int(a.Symbol - b.Symbol) })
	for i := range all {
		if i == 0 || all[i].Symbol != all[i-1].Symbol {
			holders++
		}
	}
	return all, holders
}
