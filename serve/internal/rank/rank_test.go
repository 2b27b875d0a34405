package rank

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/graph"
)

func TestTheBestAreTheStartOfAllInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var matches []Match
		for i, score := range rapid.SliceOfN(rapid.IntRange(0, 20), 0, 200).Draw(t, "scores") {
			matches = append(matches, Match{Symbol: graph.Key(i + 1), Score: float64(score)})
		}
		n := rapid.IntRange(1, 30).Draw(t, "n")
		want := slices.SortedStableFunc(slices.Values(matches), func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
		if got := best(matches, n); !slices.Equal(got, want[:min(n, len(want))]) {
			t.Fatalf("got %v of %v", got, want)
		}
	})
}
