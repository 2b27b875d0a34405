package enrich

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSketchesBoundWhatSetsShare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pool := rapid.SliceOfNDistinct(rapid.Uint32(), 1, 200, rapid.ID).Draw(t, "pool")
		slices.Sort(pool)
		var a, b []uint32
		both := 0
		for i, hash := range pool {
			side := 0
			if i > 0 {
				side = rapid.IntRange(-1, 1).Draw(t, "side")
			}
			if side <= 0 {
				a = append(a, hash)
			}
			if side >= 0 {
				b = append(b, hash)
			}
			if side == 0 {
				both++
			}
		}
		want := int32(100 * both / len(pool))
		if got := sharedPercent(a, b); got != want {
			t.Fatalf("they share %d%%, want %d%%", got, want)
		}
	})
}
