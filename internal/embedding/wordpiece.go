package embedding

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A tokenizer is BERT's WordPiece. A special token that a text spells, such as
// "[SEP]", stays text.
type tokenizer struct {
	ids                  map[string]int64
	prefix               string // of a piece that continues a word
	longest              int    // a word of more characters is unknown
	lower, strip         bool
	start, stop, unknown int64
}

// newTokenizer reads a tokenizer.json.
func newTokenizer(data []byte) (*tokenizer, error) {
	var file struct {
		Normalizer struct {
			Lowercase bool
			Strip     *bool `json:"strip_accents"`
		}
		Model struct {
			Unknown string `json:"unk_token"`
			Prefix  string `json:"continuing_subword_prefix"`
			Longest int    `json:"max_input_chars_per_word"`
			Vocab   map[string]int64
		}
	}
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &file)
	m := file.Model
	if err == nil && m.Longest <= 0 {
		err = fmt.Errorf("it lacks %q", "max_input_chars_per_word")
	}
	if err != nil {
		return nil, fmt.Errorf("its %s describes no WordPiece tokenizer, the one kind that cg reads: %w", TokenizerFile, err)
	}
	t := &tokenizer{ids: m.Vocab, prefix: m.Prefix, longest: m.Longest, lower: file.Normalizer.Lowercase, strip: file.Normalizer.Lowercase}
	if file.Normalizer.Strip != nil {
		t.strip = *file.Normalizer.Strip
	}
	special := func(spellings ...string) int64 {
		for _, s := range spellings {
			if id, ok := t.ids[s]; ok {
				return id
			}
		}
		err = fmt.Errorf("its %s lacks the token %q", TokenizerFile, spellings[0])
		return 0
	}
	t.start, t.stop, t.unknown = special("[CLS]", "<s>"), special("[SEP]", "</s>"), special(m.Unknown)
	return t, err
}

// encode returns at most limit tokens for one text or two, and the text that each belongs to.
func (t *tokenizer) encode(limit int, texts ...string) (ids, segments []int64) {
	ids = []int64{t.start}
	for i, text := range texts {
		room := limit*(i+1)/len(texts) - 1 // a second text gets what the first leaves
		for word := range t.split(text) {
			ids = t.appendPieces(ids, word)
			if len(ids) >= room {
				ids = ids[:room]
				break
			}
		}
		ids = append(ids, t.stop)
		segments = append(segments, slices.Repeat([]int64{int64(i)}, len(ids)-len(segments))...)
	}
	return ids, segments
}

// split yields the normalised words of a text. Each punctuation mark and each ideograph is one.
func (t *tokenizer) split(text string) iter.Seq[string] {
	if t.strip {
		text = norm.NFD.String(text)
	}
	var spaced strings.Builder
	for _, r := range text {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			spaced.WriteByte(' ')
		case r == utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co), t.strip && unicode.Is(unicode.Mn, r):
		case unicode.IsPunct(r), r < utf8.RuneSelf && unicode.IsSymbol(r), unicode.Is(unicode.Han, r) && unicode.Is(unicode.Lo, r):
			spaced.WriteString(" " + string(r) + " ")
		case t.lower:
			spaced.WriteRune(unicode.ToLower(r))
		default:
			spaced.WriteRune(r)
		}
	}
	return strings.FieldsSeq(spaced.String())
}

// appendPieces takes the longest known piece first.
func (t *tokenizer) appendPieces(ids []int64, word string) []int64 {
	if utf8.RuneCountInString(word) > t.longest {
		return append(ids, t.unknown)
	}
	before := len(ids)
	for prefix := ""; word != ""; prefix = t.prefix {
		end := len(word)
		for ; end > 0; end-- {
			if id, ok := t.ids[prefix+word[:end]]; ok {
				ids = append(ids, id)
				break
			}
		}
		if end == 0 {
			return append(ids[:before], t.unknown)
		}
		word = word[end:]
	}
	return ids
}
