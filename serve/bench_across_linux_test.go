package serve_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/codegraph/internal/graph"
)

// The size of each repository in [BenchmarkHundredArtifacts].
const (
	benchFiles     = 100
	benchFunctions = 50  // in each file
	benchAPI       = 200 // the library's functions that others call
)

func benchName(repository, n int) string {
	words := strings.Fields("Load Save Parse Find Open Close Send Read Write Check Order User Price Route Token Cache Index Query Frame Stream")
	return fmt.Sprintf("%s%sR%dN%d", words[n%10], words[10+n/10%10], repository, n)
}

// benchRepository returns a module whose functions each call two of its own. Every tenth also
// calls the library, which is repository zero.
func benchRepository(b *testing.B, repository int) string {
	random, name, files := rand.New(rand.NewPCG(1, uint64(repository))), fmt.Sprint("r", repository), map[string]string{}
	for file := range benchFiles {
		text := fmt.Sprintf("package %s ¶ file example.test/%[1]s\n", name)
		for n := file * benchFunctions; n < (file+1)*benchFunctions; n++ {
			text += fmt.Sprintf("func %s() { ¶ def function %[1]s +4\n", benchName(repository, n))
			for range 2 {
				callee := random.IntN(benchFiles * benchFunctions)
				text += fmt.Sprintf("\t%s() ¶ call f%d.go::%[1]s\n", benchName(repository, callee), callee/benchFunctions)
			}
			if repository > 0 && n%10 == 0 {
				text += fmt.Sprintf("\tr0.%s() ¶ call ext:example.test/r0::%[1]s", benchName(0, random.IntN(benchAPI)))
			}
			text += "\n}\n"
		}
		files[fmt.Sprintf("f%d.go", file)] = text
	}
	var required []graph.Requirement
	if repository > 0 {
		required = append(required, requires("r0", "v1.0.0"))
	}
	return stored(b, name, published(b, name, "v1.0.0", files, required...))
}

// BenchmarkHundredArtifacts asks two running servers the same questions in turn: one has a library's artifact,
// and the other those of its 99 users too. "api" asks about functions that the users call, and "own" about others.
// The metric first-x is the ratio for a question that neither server has had before.
func BenchmarkHundredArtifacts(b *testing.B) {
	command := program(b, subject{root: b.TempDir(), artifact: benchRepository(b, 0)})
	flags := []string{"serve"}
	for repository := 1; repository < 100; repository++ {
		flags = append(flags, "--with", benchRepository(b, repository))
	}
	server := command(flags...)
	clients := []bareClient{start(b, command("serve")), start(b, server)}
	timeBoth := func(b *testing.B, times *[2][]time.Duration, request []byte) {
		for i, c := range clients {
			began := time.Now()
			if reply, failed := c.send(b, request); failed {
				b.Fatalf("%s gave %s", request, reply)
			}
			times[i] = append(times[i], time.Since(began))
		}
	}
	median := func(times []time.Duration) float64 {
		return 1000 * slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	var opening [2][]time.Duration
	timeBoth(b, &opening, toolCall(b, "callers", args{"target": benchName(0, benchAPI)}))
	for i, tool := range lookUps {
		for kind, first := range []int{i * benchAPI / len(lookUps), benchAPI * (i + 2)} {
			b.Run(tool+"/"+[]string{"api", "own"}[kind], func(b *testing.B) {
				var requests [][]byte
				var fresh, warm [2][]time.Duration
				for n := range benchAPI / len(lookUps) {
					name := benchName(0, first+n)
					requests = append(requests, toolCall(b, tool, question(tool, &graph.Symbol{Name: name, Path: name}))) // its id is then its name
					timeBoth(b, &fresh, requests[n])
				}
				for b.Loop() {
					timeBoth(b, &warm, requests[len(warm[0])%len(requests)])
				}
				b.ReportMetric(median(warm[0]), "one-ms")
				b.ReportMetric(median(warm[1]), "hundred-ms")
				b.ReportMetric(median(warm[1])/median(warm[0]), "x")
				b.ReportMetric(median(fresh[1])/median(fresh[0]), "first-x")
				b.ReportMetric(privateMB(b, server.Process.Pid), "private-MB")
			})
		}
	}
	b.Logf("the first call took %v with one artifact, and %v with a hundred", opening[0][0], opening[1][0])
}

// start runs a server until the benchmark ends.
func start(b *testing.B, server *exec.Cmd) bareClient {
	to, errIn := server.StdinPipe()
	from, errOut := server.StdoutPipe()
	if err := cmp.Or(errIn, errOut, server.Start()); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _, _ = to.Close(), server.Wait() })
	return dial(b, to, from)
}
