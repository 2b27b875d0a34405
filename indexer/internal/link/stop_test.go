package link_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/codegraph/indexer/internal/link"
	"example.com/codegraph/indexer/internal/precise/cache"
)

// Each of the module's methods is looked for in each class, which would take minutes.
func TestLinkEndsWithItsContext(t *testing.T) {
	var methods, classes strings.Builder
	for i := range 15000 {
		fmt.Fprintf(&methods, "def m%d; end\n", i)
		fmt.Fprintf(&classes, "class C%d; include M; end\n", i)
	}
	tree := scan(t, "-- m.rb --\nmodule M\n"+methods.String()+"end\n-- c.rb --\n"+classes.String())
	parsed, err := link.Parse(t.Context(), tree, cache.Syntax{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		_, err := link.Link(ctx, parsed, nil, link.Options{})
		ended <- err
	}()
	select {
	case err := <-ended:
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("Link returned %v", err)
		}
	case <-time.After(time.Minute):
		t.Fatal("Link went on")
	}
}
