package enrich

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/language/lexical"
)

// keywords keep their spelling when names are made alike. One list serves every
// language: a name that is another's keyword only makes a copy a little less alike.
var keywords = sync.OnceValue(func() map[string]uint32 {
	const words = "and as async await break case catch continue def defer do elif else end except finally fn for foreach " +
		"fun func function go if in is lambda let loop match new not or raise range return select switch throw try " +
		"unless var when while with yield"
	codes := map[string]uint32{}
	for i, word := range strings.Fields(words) {
		codes[word] = firstKeyword + uint32(i)
	}
	return codes
})

// A mark's token is its byte. The others follow.
const (
	nameToken = 256 + iota
	literalToken
	firstKeyword
)

// appendTokens makes all names alike, and all literals: `if x > 1` and
// `if count > "a"` are the same four tokens.
func appendTokens(codes []uint32, tokens iter.Seq[string]) []uint32 {
	for token := range tokens {
		switch c := token[0]; {
		case c == ';' || c == ',':
		case token == syntax.StringToken || '0' <= c && c <= '9':
			codes = append(codes, literalToken)
		case lexical.InWord(c):
			codes = append(codes, max(keywords()[token], nameToken))
		default:
			codes = append(codes, uint32(c))
		}
	}
	return codes
}

// shingleTokens is how many tokens make a run. With names alike, fewer would match everywhere.
const shingleTokens = 8

// shingles returns the hash of each distinct run of tokens, sorted.
func shingles(tokens []uint32) []uint32 {
	all := make([]uint32, 0, len(tokens))
	for i := shingleTokens; i <= len(tokens); i++ {
		hash := uint64(0)
		for _, token := range tokens[i-shingleTokens : i] {
			hash = (hash + uint64(token)) * 0x9e3779b97f4a7c15
			hash ^= hash >> 29
		}
		all = append(all, uint32(hash>>16))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// sharedPercent is the Jaccard index of two sorted sets.
func sharedPercent(a, b []uint32) int32 {
	both := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		// By sign bits, since a branch here could not be predicted.
		gap := int64(a[i]) - int64(b[j])
		nextA, nextB := int(uint64(gap-1)>>63), int(uint64(-gap-1)>>63)
		i, j, both = i+nextA, j+nextB, both+nextA&nextB
	}
	return int32(100 * both / (len(a) + len(b) - both))
}
