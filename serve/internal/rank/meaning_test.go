package rank

import (
	"slices"
	"testing"

	"example.com/codegraph/internal/graph"
)

func TestFusionFavoursWhatBothRankingsHold(t *testing.T) {
	got := fuse([]graph.Key{5, 4, 3}, []graph.Key{1, 2, 3})
	if want := []graph.Key{3, 1, 5, 2, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
