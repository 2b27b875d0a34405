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

// literalScores rates from 0 to 1 the matches whose text holds literals letter for
// letter. The index has only their words, so it cannot tell "max_age" from "age" and "max".
func (v *Ranker) literalScores(matches []Match, literals []querytext.Weighted) map[graph.Key]float64 {
	c := v.corpus
	var documents []int32
	held := map[int32][]Match{}
	for _, l := range matches {
		document := c.documentOf[l.Symbol]
		if held[document] == nil {
			documents = append(documents, document)
		}
		held[document] = append(held[document], l)
	}
	if len(literals) == 0 {
		return nil
	}
	read := 0
	for i, document := range documents {
		if i == literalFiles || read > literalBytes {
			documents = documents[:i]
			break
		}
		read += len(v.IndexedText(c.documents[document].file).Bytes)
	}
	scores := map[graph.Key]float64{}
	most := 1.0
	for _, literal := range literals {
		var holders []int32
		for _, document := range documents {
			if bytes.Contains(v.IndexedText(c.documents[document].file).Bytes, []byte(literal.Text)) {
				holders = append(holders, document)
			}
		}
		for _, document := range holders {
			text, weight := v.IndexedText(c.documents[document].file), literal.Weight/math.Sqrt(float64(len(holders)))
			for _, l := range held[document] {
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
