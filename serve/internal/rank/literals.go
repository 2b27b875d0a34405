package rank

import (
	"bytes"
	"math"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/rank/querytext"
)

// The most files, and the most bytes of them, that are read for literals.
const (
	literalFiles = 40
	literalBytes = 2 << 20
)

// literalScores rates from 0 to 1 the leads whose text holds literals letter for
// letter. The index has only their words, so it cannot tell "max_age" from "age" and "max".
func (v *Ranker) literalScores(leads []Lead, literals []querytext.Weighted) map[graph.Key]float64 {
	c := v.corpus
	var shelves []int32
	held := map[int32][]Lead{}
	for _, l := range leads {
		shelf := c.shelfOf[l.Symbol]
		if held[shelf] == nil {
			shelves = append(shelves, shelf)
		}
		held[shelf] = append(held[shelf], l)
	}
	if len(literals) == 0 {
		return nil
	}
	read := 0
	for i, shelf := range shelves {
		if i == literalFiles || read > literalBytes {
			shelves = shelves[:i]
			break
		}
		read += len(v.IndexedText(c.shelves[shelf].file).Bytes)
	}
	scores := map[graph.Key]float64{}
	most := 1.0
	for _, literal := range literals {
		var holders []int32
		for _, shelf := range shelves {
			if bytes.Contains(v.IndexedText(c.shelves[shelf].file).Bytes, []byte(literal.Text)) {
				holders = append(holders, shelf)
			}
		}
		for _, shelf := range holders {
			text, weight := v.IndexedText(c.shelves[shelf].file), literal.Weight/math.Sqrt(float64(len(holders)))
			for _, l := range held[shelf] {
				if s := v.Symbol(l.Symbol); s.Kind == graph.KindFile || !bytes.Contains(text.Range(s.StartLine, s.EndLine), []byte(literal.Text)) {
					scores[l.Symbol] += weight * wholeFile
				} else {
					scores[l.Symbol] += weight
				}
				most = max(most, scores[l.Symbol])
			}
		}
	}
	for key := range scores {
		scores[key] /= most
	}
	return scores
}
