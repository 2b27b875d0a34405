package embedding_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/internal/embedding"
	"example.com/codegraph/internal/external/modelfetch"
	"example.com/codegraph/internal/testenv"
)

// The wanted ids come from Hugging Face's tokenizers 0.21.
func TestTokensAreThoseOfTheModelsOwnTokenizer(t *testing.T) {
	ref, err := modelfetch.Model(t.Context(), modelfetch.Default, modelfetch.Options{})
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	model, err := embedding.Open(ref)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][]int64{
		"Hello, World!":                {101, 7592, 1010, 2088, 999, 102},
		"parseHTTPHeaders_v2(x) -> $y": {101, 11968, 3366, 11039, 25856, 4974, 2545, 1035, 1058, 2475, 1006, 1060, 1007, 1011, 1028, 1002, 1061, 102},
		"Café naïve İstanbul":          {101, 7668, 15743, 9960, 102},
		"日本語のテキスト":                     {101, 1864, 1876, 1950, 1671, 30239, 30227, 30233, 30240, 102},
		"a\u200bb\tc\u0000d 🦄 €5":      {101, 11113, 3729, 100, 1574, 2629, 102},
		strings.Repeat("x", 101):       {101, 100, 102},
		"":                             {101, 102},
	} {
		if got := model.Tokens(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
