package rank

import (
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/rank/querytext"
)

// How much a term counts in each field of a symbol.
const (
	nameField   = 3.0
	headerField = 1.0
	bodyField   = 0.6
)

// fileLength is how much a long file is discounted: BM25's usual b.
const fileLength = 0.75

// wordScores returns the BM25 score of each symbol by key and of each file by
// document, and the weight of each term that the graph holds.
func (v *Ranker) wordScores(terms []querytext.Weighted) (own, ofFile []float64, termWeights map[string]float64) {
	c := v.loadDocuments()
	own, ofFile, termWeights = make([]float64, c.Count+1), make([]float64, len(c.documents)), map[string]float64{}
	weights := fieldWeights{graphdb.FieldName: nameField, graphdb.FieldHeader: headerField, graphdb.FieldBody: bodyField}
	type holder struct {
		document  int32
		frequency float64
		named     bool
	}
	var holders []holder
	var asked float64
	spelled := make([]float64, c.Count+1) // the weight of the terms in each name
	for _, term := range terms {
		hits, err := v.DB.Hits(term.Text)
		if !v.Check(err) || len(hits) == 0 {
			continue
		}
		asked += term.Weight
		weight := term.Weight * rarity(len(hits), c.Count)
		termWeights[term.Text], holders = weight, holders[:0]
		for _, hit := range hits {
			if int(hit.Symbol) > c.Count {
				break
			}
			own[hit.Symbol] += weight * saturate(c.frequency(hit, weights))
			if hit.Frequency(graphdb.FieldName) > 0 {
				spelled[hit.Symbol] += term.Weight
			}
			document := c.documentOf[hit.Symbol]
			if len(holders) == 0 || holders[len(holders)-1].document != document {
				holders = append(holders, holder{document: document, named: hit.Symbol == c.documents[document].symbol && hit.Frequency(graphdb.FieldName) > 0})
			}
			for f := range graphdb.Fields {
				holders[len(holders)-1].frequency += float64(hit.Frequency(f))
			}
		}
		weight = term.Weight * rarity(len(holders), len(c.documents))
		for _, h := range holders {
			f := h.frequency / (1 - fileLength + fileLength*c.documents[h.document].length/c.meanDocument)
			ofFile[h.document] += weight * saturate(f)
			if h.named {
				ofFile[h.document] += weight // a file's name says as much as all its text
			}
		}
	}
	// A name that holds most of a question answers it, however common its words.
	for key, weight := range spelled {
		if weight > 0 {
			own[key] *= 1 + (weight/asked)*(weight/asked)
		}
	}
	return own, ofFile, termWeights
}
