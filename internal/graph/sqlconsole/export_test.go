package sqlconsole

import "testing"

// ShrinkHeap leaves a user's query an eighth of its memory until the test ends.
func ShrinkHeap(t *testing.T) {
	maxHeap /= 8
	t.Cleanup(func() { maxHeap *= 8 })
}
