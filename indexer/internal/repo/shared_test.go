package repo

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestSharedDerivesOnceForEachTreeAndName(t *testing.T) {
	var calls atomic.Int32
	root := func(tree *Tree) string { calls.Add(1); return tree.Root }
	var all sync.WaitGroup
	for _, tree := range []*Tree{{Root: "a"}, {Root: "b"}} {
		for _, name := range []string{"x", "y", "x", "y", "x"} {
			all.Go(func() {
				if got := Shared(tree, name, root); got != tree.Root {
					t.Errorf("got %q for the tree %q", got, tree.Root)
				}
			})
		}
	}
	if all.Wait(); calls.Load() != 4 {
		t.Errorf("derived %d times, want 4", calls.Load())
	}
}
