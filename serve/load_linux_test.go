package serve_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphtest"
)

var loadFor = flag.Duration("load", 0, "run TestLoad for so long, with another artifact every second")

const (
	loadClients = 32
	editions    = 20 // more than the reader's cache keeps
)

// edition returns one of a series of graphs, in which any mix of two gives a reply
// that neither does. Each has its own digest, numbers the files and symbols in
// its own way, and holds a file of callers that to the others is new in the checkout.
func edition(n int) *graph.Graph {
	files := till()
	for i := range n % 3 {
		files[fmt.Sprintf("a%d.go", i)] = "package till ¶ file till"
	}
	callers := "package till ¶ file till\n"
	for i := range 1 + n {
		callers += fmt.Sprintf("func E%[1]dC%[2]d() int { return tax(%[1]d) } ¶ def function E%[1]dC%[2]d; call tax.go::tax\n", n, i)
	}
	files[fmt.Sprintf("edition%d.go", n)] = callers
	return graphtest.Build(files)
}

var loadCalls = []struct {
	tool string
	args args
}{
	{"callers", args{"target": "tax"}},
	{"references", args{"target": "tax", "json": true}},
	{"impact", args{"target": "tax"}},
	{"context", args{"text": "tax"}},
	{"search", args{"words": "tax", "json": true}},
	{"source", args{"targets": []string{"tax"}, "json": true}},
	{"map", args{}},
	{"review", args{"json": true}},
	{"review", args{"base": ".cg/base.db.zst"}},
	{"sql", args{"query": "SELECT src_id FROM edges WHERE kind = 'calls' ORDER BY 1"}},
}

// A load is a checkout whose artifact is replaced while clients ask.
type load struct {
	*checkout
	packed  [editions][]byte
	replies [editions][]string // to loadCalls, from a server that saw no other graph

	// Rounds count the replacements, and round r serves edition r%editions.
	begun, done, seen atomic.Int64
	calls, faults     atomic.Int64
}

func newLoad(t *testing.T) *load {
	l := &load{checkout: checkOut(t, edition(0))}
	l.must(os.Link(l.graphAt, l.path(".cg/base.db.zst")))
	for n := range editions {
		for _, f := range edition(n).Files {
			l.write(f.Path, string(f.Text))
		}
	}
	l.edit("tax.go", "// tax", "// A line that moves the rest.\n// tax")
	givenBy := map[string]int{}
	for n := range editions {
		t.Setenv(cachedir.Env, t.TempDir()) // or the stat cache would know the edition before
		l.serve(edition(n))
		packed, err := os.ReadFile(l.graphAt)
		l.must(err)
		l.packed[n] = packed
		for _, call := range loadCalls {
			reply := ask(t, l.Server, call.tool, call.args)
			if other, given := givenBy[reply]; given {
				t.Fatalf("%s does not tell edition %d from %d:\n%s", call.tool, n, other, reply)
			}
			givenBy[reply], l.replies[n] = n, append(l.replies[n], reply)
		}
		l.must(l.Close())
	}
	return l
}

// replace puts a round's artifact in place as its writers do, by a rename.
func (l *load) replace(round int64) {
	l.write(".cg/next", string(l.packed[round%editions]))
	l.begun.Store(round)
	l.must(os.Rename(l.path(".cg/next"), l.graphAt))
	l.done.Store(round)
}

// check makes one call. Its reply must be, to the byte, that of an artifact which
// was in place at some time during the call.
func (l *load) check(client *http.Client, url string, call int) error {
	first := l.done.Load()
	reply, err := post(client, url, loadCalls[call].tool, loadCalls[call].args)
	if err != nil {
		return err
	}
	for round := first; round <= l.begun.Load(); round++ {
		if reply == l.replies[round%editions][call] {
			l.seen.CompareAndSwap(round-1, round)
			return nil
		}
	}
	return fmt.Errorf("in round %d, want\n%sgot\n%s", first, l.replies[first%editions][call], reply)
}

func (l *load) ask(ctx context.Context, url string, call int) {
	client := &http.Client{Transport: new(http.Transport)}
	defer client.CloseIdleConnections()
	for ; ctx.Err() == nil; call++ {
		l.calls.Add(1)
		if err := l.check(client, url, call%len(loadCalls)); err != nil && l.faults.Add(1) <= 3 {
			l.t.Errorf("%v: %v", loadCalls[call%len(loadCalls)], err)
		}
	}
}

// run keeps each artifact in place for the period, and until a reply has come from it.
func (l *load) run(url string, rounds int64, period time.Duration) {
	var clients sync.WaitGroup
	ctx, stop := context.WithCancel(l.t.Context())
	defer clients.Wait()
	defer stop()
	for i := range loadClients {
		clients.Go(func() { l.ask(ctx, url, i) })
	}
	for range rounds {
		round, due := l.done.Load()+1, time.Now().Add(period)
		l.replace(round)
		for (time.Now().Before(due) || l.seen.Load() < round) && !l.t.Failed() {
			time.Sleep(time.Millisecond)
		}
	}
}

func post(client *http.Client, url, tool string, a args) (string, error) {
	request, err := json.Marshal(args{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": args{"name": tool, "arguments": a}})
	if err != nil {
		return "", err
	}
	response, err := client.Post(url, "application/json", bytes.NewReader(request))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var body struct {
		Result struct {
			IsError bool
			Content []struct{ Text string }
		}
	}
	if err := json.NewDecoder(response.Body).Decode(&body); err != nil || len(body.Result.Content) != 1 {
		return "", fmt.Errorf("%s with %+v: %w", response.Status, body, err)
	}
	if body.Result.IsError {
		return "", errors.New(body.Result.Content[0].Text)
	}
	return body.Result.Content[0].Text, nil
}

// holdings are what this process could leak.
type holdings struct{ Maps, Descriptors, Goroutines int }

// held counts the maps of files in the cache, and all descriptors and goroutines.
func held(t *testing.T) holdings {
	maps, errMaps := os.ReadFile("/proc/self/maps")
	descriptors, errDescriptors := os.ReadDir("/proc/self/fd")
	if err := errors.Join(errMaps, errDescriptors); err != nil {
		t.Fatal(err)
	}
	return holdings{strings.Count(string(maps), os.Getenv(cachedir.Env)), len(descriptors), runtime.NumGoroutine()}
}

// settle waits for closed connections to end, until no more than most is held.
func settle(t *testing.T, most holdings) holdings {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		now := held(t)
		if now.Maps <= most.Maps && now.Descriptors <= most.Descriptors && now.Goroutines <= most.Goroutines {
			return now
		}
		if time.Now().After(deadline) {
			t.Errorf("the process holds %+v, want at most %+v", now, most)
			return now
		}
	}
}

// The full form is `go test ./serve -run 'TestLoad$' -v -load 1m`; run it with -race too.
func TestLoad(t *testing.T) {
	rounds, period := int64(editions+4), 20*time.Millisecond
	if *loadFor > 0 {
		rounds, period = max(rounds, int64(*loadFor/time.Second)), time.Second
	}
	l := newLoad(t)
	t.Setenv(cachedir.Env, t.TempDir())
	l.replace(0)
	l.restart()
	url := listen(t, l.Server, "")
	idle := held(t)

	// Each call is made twice, since a server opens some things only at a second.
	askAll := func() {
		for i := range 2 * len(loadCalls) {
			if call := loadCalls[i%len(loadCalls)]; ask(t, l.Server, call.tool, call.args) != l.replies[l.done.Load()%editions][i%len(loadCalls)] {
				t.Errorf("%v is not answered from the last artifact", call)
			}
		}
	}
	askAll()
	before := held(t)
	if before.Maps == 0 {
		t.Fatal("no map of the graph was found, so no leak of one would be")
	}
	start := time.Now()
	l.run(url, rounds, period)
	took := time.Since(start)

	askAll()
	after := settle(t, before)
	l.must(l.Close())
	closed := settle(t, idle)

	kept, err := os.ReadDir(filepath.Join(os.Getenv(cachedir.Env), "graphs"))
	if err != nil || len(kept) >= editions {
		t.Errorf("the cache keeps %d of %d graphs, so none was evicted: %v", len(kept), editions, err)
	}
	t.Logf("%d clients, %d calls, %d faults, %d artifacts in %v; the cache keeps %d graphs", loadClients, l.calls.Load(), l.faults.Load(), rounds, took.Round(time.Millisecond), len(kept))
	t.Logf("idle %+v, before %+v, after %+v, closed %+v", idle, before, after, closed)
}
