package embedding

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/graph"
)

func smallTokenizer(t *testing.T) *tokenizer {
	t.Helper()
	words, err := newTokenizer([]byte(`{"normalizer": {"lowercase": true}, "model": {"unk_token": "[UNK]",
		"continuing_subword_prefix": "##", "max_input_chars_per_word": 12,
		"vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "cafe": 3, "##s": 4, "$": 5, "日": 6, "ca": 7}}}`))
	if err != nil {
		t.Fatal(err)
	}
	return words
}

func TestWordPiece(t *testing.T) {
	words := smallTokenizer(t)
	for text, want := range map[string][]int64{
		"":                    {1, 2},
		"Cafés":               {1, 3, 4, 2},
		"ca\u200bfe\r\nca$ca": {1, 3, 7, 5, 7, 2},
		"cafex ca":            {1, 0, 7, 2},
		"日日":                  {1, 6, 6, 2},
		"cafesssssssss":       {1, 0, 2},
		"[SEP]":               {1, 0, 0, 0, 2},
	} {
		if got, _ := words.encode(16, text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestAPairFitsItsLimit(t *testing.T) {
	words := smallTokenizer(t)
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(6, 20).Draw(t, "limit")
		ids, segments := words.encode(limit, rapid.String().Draw(t, "question"), rapid.String().Draw(t, "text"))
		second := slices.Index(segments, 1)
		if len(ids) > limit || len(segments) != len(ids) || ids[0] != words.start || ids[second-1] != words.stop || ids[len(ids)-1] != words.stop {
			t.Fatalf("ids %v, segments %v", ids, segments)
		}
	})
}

func TestQuantisingKeepsTheCosine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vector := rapid.SliceOfN(rapid.Float64Range(-1, 1), 16, 16)
		a, b := append(vector.Draw(t, "a"), 1), append(vector.Draw(t, "b"), -1)
		var ab, aa, bb float64
		for i := range a {
			ab, aa, bb = ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
		}
		if got, want := Cosine(quantise(a), quantise(b)), ab/math.Sqrt(aa*bb); math.Abs(got-want) > 0.035 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAnArtifactsRefIsOnlyAHashAndAName(t *testing.T) {
	t.Setenv(cachedir.Env, t.TempDir())
	sum := strings.Repeat("ab", 32)
	for name, want := range map[string]string{"a/b-1.2@main": "a/b-1.2@main", "a/b; ls": "", "../b": "", "-a/b": "", "a/b/c": "", "a/b@": ""} {
		if got := ParseRef(sum + " " + name); got != (Ref{sum, want}) {
			t.Errorf("%q: got %+v", name, got)
		}
	}
	if dir, err := (Ref{Sum: "../models"}).Dir(); err == nil {
		t.Errorf("a path passed for a hash, and led to %s", dir)
	}
	if _, err := Open(Ref{Sum: sum}); !errors.Is(err, ErrMissing) {
		t.Errorf("got %v, want %v", err, ErrMissing)
	}
}

func TestDescribe(t *testing.T) {
	s := &graph.Symbol{Qualified: "DB.dropOldPages", Doc: "Frees `disk`\nspace."}
	got := Describe(s, []byte("func (d *DB) dropOldPages() { return d.truncateFile(d.disk) }"))
	if want := "db drop old pages: Frees disk space. truncate file"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
