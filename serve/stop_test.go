package serve_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"

	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve"
)

// A stuck is a diff that never arrives, and so a call that is as slow as a test needs.
type stuck struct {
	asked chan struct{}
	ends  <-chan struct{}
}

func (s stuck) Read([]byte) (int, error) {
	close(s.asked)
	<-s.ends
	return 0, io.EOF
}

func openStuck(t *testing.T) (_ *serve.Server, asked <-chan struct{}) {
	stdin := stuck{make(chan struct{}), t.Context().Done()}
	s := serve.Open(serve.Options{Artifact: graphtest.Database(t, shop(t)), Stdin: stdin})
	t.Cleanup(func() { s.Close() })
	return s, stdin.asked
}

func TestASlowCallHoldsUpNoOtherAndEndsWithItsContext(t *testing.T) {
	s, asked := openStuck(t)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := s.Call(ctx, "review", args{"diff": "-"})
		ended <- err
	}()
	<-asked
	if reply := ask(t, s, "callers", args{"target": "DB.Save"}); !strings.HasPrefix(reply, "callers of") {
		t.Errorf("got %q", reply)
	}
	if cancel(); !errors.Is(<-ended, context.Canceled) {
		t.Error("the call was not cancelled")
	}
}

func TestTheEndOfInputStopsASlowCallButNotAQuickOne(t *testing.T) {
	s, _ := openStuck(t)
	ask(t, s, "status", args{})
	requests := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"review","arguments":{"diff":"-"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"callers","arguments":{"target":"DB.Save"}}}
`
	var out strings.Builder
	if err := s.ServeMCP(t.Context(), strings.NewReader(requests), &out, serve.MCPOptions{}); err != nil {
		t.Fatal(err)
	}
	if quick, slow, _ := strings.Cut(out.String(), "\n"); !strings.Contains(quick, "callers of") || !strings.Contains(slow, "standard input ended") {
		t.Errorf("got:\n%s", out.String())
	}
}

func TestCallsAtOnceAgreeWhileTheTreeAndTheGraphChange(t *testing.T) {
	g := graphtest.Build(till())
	c := checkOut(t, g)
	c.edit("tax.go", "n / 5", "n / 4")
	s := c.Server
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			for range 10 {
				if reply, err := s.Call(t.Context(), "review", args{}); err != nil || !strings.Contains(reply, "3 Receipt [1]  calls tax") {
					t.Errorf("got %v:\n%s", err, reply)
				}
			}
		})
	}
	for i := range 5 {
		c.write("README.md", strings.Repeat("# Till\n", i+2))
		c.serve(g)
	}
	calls.Wait()
}
