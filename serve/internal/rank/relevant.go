package rank

import (
	"math"
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/rank/querytext"
)

// What each kind of evidence can add to a symbol's score, of which the match
// of its own words gives at most 1. docs/measurements.md says how they were chosen.
const (
	fileWeight    = 0.7 // the words of its file
	nameWeight    = 0.5 // the text spells its name
	placeWeight   = 0.6 // the text names its file or one of its lines
	traceWeight   = 2.0 // the same, further, if the text is nothing but a trace
	literalWeight = 0.3 // it holds a message, a flag or an identifier of the text as written
	walkWeight    = 0.3 // it is near the other good matches in the graph
)

// What is left of a score.
const (
	typeWorth     = 0.85 // for an abstract method, or a type that the text does not name
	sameFileWorth = 0.95 // for each better symbol in the same file
)

// poolSize is how many symbols a ranking holds.
const poolSize = 200

// A Ranking is the places that a text is about, best first.
type Ranking struct {
	Matches []Match
	Terms   map[string]float64 // the weight of each term of the text
}

// Relevant ranks symbols by the words of a text, by the identifiers and places
// that it names, and by their nearness in the graph to the best of those.
func (v *Ranker) Relevant(clues *querytext.Clues) Ranking {
	c := v.loadDocuments()
	own, ofFile, terms := v.wordScores(clues.Terms)
	named, placed := v.namedScores(clues.Names), v.placedScores(clues.Places)
	aboutTests := len(clues.Terms) <= shortQuestion && terms["test"] > 0

	worth := func(key graph.Key) float64 {
		traits := c.Traits(key)
		if aboutTests {
			traits &^= graphdb.InTest
		}
		return prior(traits) * c.documents[c.documentOf[key]].worth
	}
	// Each kind of match is measured against the best that product code has.
	var bestOwn, bestFile float64
	for key := graph.Key(1); int(key) <= c.Count; key++ {
		if own[key] > 0 {
			w := worth(key)
			bestOwn, bestFile = max(bestOwn, w*own[key]), max(bestFile, w*ofFile[c.documentOf[key]])
		}
	}
	score := func(key graph.Key) float64 {
		document := c.documentOf[key]
		file := c.documents[document].symbol
		s := nameWeight*max(named[key], named[file]) + (placeWeight+traceWeight*clues.Traced)*max(placed[key].Score, placed[file].Score)
		if bestOwn > 0 {
			s += min(own[key]/bestOwn, 1) + fileWeight*min(ofFile[document]/bestFile, 1)
		}
		return s * worth(key)
	}
	var matches []Match
	for key := graph.Key(1); int(key) <= c.Count; key++ {
		if own[key] > 0 || named[key] > 0 || placed[key].Score > 0 {
			matches = append(matches, Match{key, score(key), placed[key].Line})
		}
	}
	matches = best(matches, poolSize)

	literal := v.literalScores(matches, clues.Literals)
	for i := range matches {
		matches[i].Score += literalWeight * literal[matches[i].Symbol] * worth(matches[i].Symbol)
	}
	matches = best(matches, poolSize)

	near := v.walkFrom(matches)
	for i := range matches {
		l := &matches[i]
		l.Score += walkWeight * near[l.Symbol] * worth(l.Symbol)
		delete(near, l.Symbol)
	}
	for key, nearness := range near {
		matches = append(matches, Match{Symbol: key, Score: score(key) + walkWeight*nearness*worth(key)})
	}
	matches = best(matches, poolSize)
	for i := range matches {
		// The doc of a type or an abstract method echoes the code that holds the answer.
		l := &matches[i]
		if s := v.Symbol(l.Symbol); s.Kind.IsType() && named[s.Key] == 0 || s.Flags&graph.Abstract != 0 {
			l.Score *= typeWorth
		}
	}
	matches = best(matches, poolSize)

	// Each further symbol of a file tells less than the first of another.
	earlier := map[int32]float64{}
	for i := range matches {
		document := c.documentOf[matches[i].Symbol]
		matches[i].Score *= math.Pow(sameFileWorth, earlier[document])
		earlier[document]++
	}
	return Ranking{best(matches, poolSize), terms}
}

// shortQuestion is the most terms of a text in which "test" asks for tests. A
// longer one mentions them in passing.
const shortQuestion = 8

// A document is a file, taken as one text made of all its symbols.
type document struct {
	file   graph.FileKey
	symbol graph.Key
	length float64 // in terms
	worth  float64
}

// loadDocuments returns the corpus with its files.
func (v *Ranker) loadDocuments() *corpus {
	c := v.loadCorpus()
	if c.documentOf != nil {
		return c
	}
	c.documentOf, c.documents = make([]int32, c.Count+1), []document{{}}
	files := v.Files()
	for key := graph.Key(1); int(key) <= c.Count; key++ {
		if next := len(c.documents) - 1; next < len(files) && files[next].Symbol == key {
			c.documents = append(c.documents, document{file: files[next].Key, symbol: key, worth: worthOf(&files[next])})
		}
		last := len(c.documents) - 1
		c.documentOf[key] = int32(last)
		for f := range graphdb.Fields {
			n := c.Length(key, f)
			c.documents[last].length += n
			c.meanDocument += n / float64(max(len(files), 1))
		}
	}
	return c
}

// worthOf discounts the files that talk about the product and are not part of it.
func worthOf(f *graph.File) float64 {
	const discount = 0.5
	if !f.IsCode() && f.Cause != graph.UnknownLanguage || f.Cause == graph.Fixture {
		return discount
	}
	for folder := range strings.SplitSeq(path.Dir(f.Path), "/") {
		switch strings.Trim(folder, "_.") {
		case "doc", "docs", "example", "examples", "sample", "samples", "bench", "benchmark", "benchmarks", "testdata", "fixtures":
			return discount
		}
	}
	return 1
}

func (c *corpus) isProductBody(key graph.Key) bool {
	return key > 0 && int(key) <= c.Count && c.Traits(key)&(graphdb.HasBody|graphdb.InTest|graphdb.Foreign) == graphdb.HasBody
}
