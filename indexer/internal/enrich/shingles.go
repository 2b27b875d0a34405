package enrich

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"
	"sync"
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

func inWord(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// appendTokens reads code without its comments, each name as one token and each
// literal as another.
func appendTokens(tokens []uint32, code []byte, hashComments bool) []uint32 {
	past := func(from int, closing string) int {
		if i := bytes.Index(code[from:], []byte(closing)); i >= 0 {
			return from + i + len(closing)
		}
		return len(code)
	}
	for i, next := 0, 0; i < len(code); i = next {
		c, rest := code[i], code[i:]
		switch next = i + 1; {
		case c <= ' ' || c == ';' || c == ',':
		case inWord(c):
			for next < len(code) && inWord(code[next]) {
				next++
			}
			token, ok := keywords()[string(code[i:next])]
			if c <= '9' {
				token = literalToken
			} else if !ok {
				token = nameToken
			}
			tokens = append(tokens, token)
		case c == '#' && hashComments, !hashComments && bytes.HasPrefix(rest, []byte("//")):
			next = past(i, "\n")
		case !hashComments && bytes.HasPrefix(rest, []byte("/*")):
			next = past(i+2, "*/")
		case bytes.HasPrefix(rest, []byte(`"""`)): // most often a doc
			next = past(i+3, `"""`)
		case c == '"' || c == '\'' || c == '`':
			next, tokens = pastString(code, i), append(tokens, literalToken)
		default:
			tokens = append(tokens, uint32(c))
		}
	}
	return tokens
}

// pastString takes a quote that does not close on its line for a mark, as in a lifetime.
func pastString(code []byte, start int) int {
	for i := start + 1; i < len(code) && (code[i] != '\n' || code[start] == '`'); i++ {
		switch code[i] {
		case '\\':
			i++
		case code[start]:
			return i + 1
		}
	}
	return start + 1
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

// A sketch of a set has a bit flipped for each member. Where two sketches differ,
// one set has a member that the other lacks.
type sketch [8]uint64

func sketchOf(set []uint32) (s sketch) {
	for _, hash := range set {
		s[hash>>29] ^= 1 << (hash >> 23 & 63)
	}
	return s
}

// mostPercent is a quick upper bound of [sharedPercent], from the sets' sizes and sketches.
func mostPercent(a, b int, ofA, ofB *sketch) int32 {
	differ := 0
	for i := range ofA {
		differ += bits.OnesCount64(ofA[i] ^ ofB[i])
	}
	both := min(a, b, (a+b-differ)/2)
	return int32(100 * both / (a + b - both))
}
