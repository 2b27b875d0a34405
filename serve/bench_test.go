package serve_test

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"slices"
	"testing"
	"time"

	"example.com/codegraph/artifact"
	"example.com/codegraph/serve"
)

// BenchmarkWarmMCP times round trips to a server that is laid over the checkout that
// $CG_BENCH_REPO names, else this one. Index it first: this package never does.
func BenchmarkWarmMCP(b *testing.B) {
	root := cmp.Or(os.Getenv("CG_BENCH_REPO"), "..")
	if _, err := artifact.Find(root); err != nil {
		b.Skipf("%v: run `cg index %s`", err, root)
	}
	s := serve.Open(serve.Options{Root: root})
	defer s.Close()
	ids, call := calledFunctions(b, s), dial(b, s)
	for _, tool := range []struct{ name, argument string }{
		{"callers", "target"}, {"callees", "target"}, {"references", "target"}, {"implementations", "target"},
		{"source", "targets"}, {"search", "words"}, {"context", "text"}, {"impact", "target"}, {"map", ""},
	} {
		b.Run(tool.name, func(b *testing.B) {
			var requests [][]byte
			for _, id := range ids {
				a := args{}
				switch tool.name {
				case "map":
				case "search":
					a[tool.argument] = id.Name
				case "context":
					a[tool.argument] = "why does " + id.Name + " return the wrong result?"
				default:
					a[tool.argument] = id.ID
				}
				requests = append(requests, request(b, "tools/call", args{"name": tool.name, "arguments": a}))
				call(b, requests[len(requests)-1])
			}
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				call(b, requests[len(times)%len(requests)])
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
			b.ReportMetric(1000*times[len(times)*99/100].Seconds(), "p99-ms")
		})
	}
}

type function struct{ ID, Name string }

// calledFunctions samples a hundred at even steps, from the most called to the least.
func calledFunctions(b *testing.B, s *serve.Server) (sample []function) {
	var reply struct{ Rows []function }
	text := ask(b, s, "sql", args{"json": true, "limit": 10_000, "query": `SELECT n.id, n.name
		FROM (SELECT dst_id, count(*) AS calls FROM edges WHERE kind = 'calls' GROUP BY dst_id) JOIN nodes n ON n.id = dst_id
		WHERE n.id NOT LIKE 'ext:%' AND n.kind IN ('function', 'method') ORDER BY calls DESC, n.id`})
	if err := json.Unmarshal([]byte(text), &reply); err != nil || len(reply.Rows) == 0 {
		b.Fatalf("no called functions: %v", err)
	}
	for i := range 100 {
		sample = append(sample, reply.Rows[i*len(reply.Rows)/100])
	}
	return sample
}

func request(b *testing.B, method string, params args) []byte {
	line, err := json.Marshal(args{"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
	if err != nil {
		b.Fatal(err)
	}
	return append(line, '\n')
}

// dial returns a client that does next to nothing itself, so that the time is the server's.
func dial(b *testing.B, s *serve.Server) func(*testing.B, []byte) {
	requests, toServer := io.Pipe()
	responses, toClient := io.Pipe()
	go func() {
		toClient.CloseWithError(s.ServeMCP(b.Context(), requests, toClient, serve.MCPOptions{AllTools: true}))
	}()
	b.Cleanup(func() { toServer.Close() })
	lines := bufio.NewReader(responses)
	call := func(b *testing.B, request []byte) {
		if _, err := toServer.Write(request); err != nil {
			b.Fatal(err)
		}
		line, err := lines.ReadBytes('\n')
		if err != nil || !bytes.Contains(line, []byte(`"result":`)) || bytes.Contains(line, []byte(`"isError":true`)) {
			b.Fatalf("%s gave %s, %v", request, line, err)
		}
	}
	call(b, request(b, "initialize", args{"protocolVersion": "2025-11-25", "capabilities": args{}, "clientInfo": args{"name": "bench", "version": "1"}}))
	return call
}
