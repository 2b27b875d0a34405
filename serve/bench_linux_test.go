package serve_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/serve"
)

// program builds cg-serve, and returns what makes a command of it for a subject.
func program(b *testing.B, s subject) func(words ...string) *exec.Cmd {
	binary := filepath.Join(b.TempDir(), "cg-serve")
	if out, err := exec.Command("go", "build", "-o", binary, "../cmd/cg-serve").CombinedOutput(); err != nil {
		b.Fatalf("go build: %v\n%s", err, out)
	}
	return func(words ...string) *exec.Cmd {
		return exec.Command(binary, append(words, "--artifact", s.artifact, "--root", s.root)...)
	}
}

// BenchmarkWholeProcess times look-ups that each start cg-serve.
func BenchmarkWholeProcess(b *testing.B) {
	subject := benchSubject(b)
	command, functions := program(b, subject), spread(subject.functions, 20)
	for _, tool := range lookUps {
		b.Run(tool, func(b *testing.B) {
			timeEach(b, len(functions), func(i int) {
				for _, argument := range question(tool, &functions[i]) { // a look-up has one
					if out, err := command("query", tool, argument.(string)).CombinedOutput(); err != nil {
						b.Fatalf("%s %s: %v\n%s", tool, argument, err, out)
					}
				}
			})
		})
	}
}

// BenchmarkServerMemory asks a running cg-serve about functions picked at random,
// with every tool, and reads its private memory after each call. It reports the
// median in each half of the run, the peak and the last. Run it with -benchtime 10000x.
func BenchmarkServerMemory(b *testing.B) {
	subject := benchSubject(b)
	server := program(b, subject)("serve", "--tools", "all")
	c, random := start(b, server), rand.New(rand.NewPCG(1, 1))
	tools, _ := serve.Tools()
	var sizes []float64
	refused := 0
	for b.Loop() {
		tool := tools[len(sizes)%len(tools)].Name
		a := question(tool, &subject.functions[random.IntN(len(subject.functions))])
		a["json"] = random.IntN(4) == 0
		if _, failed := c.send(b, toolCall(b, tool, a)); failed {
			refused++ // as flow is, in a language that it does not know
		}
		sizes = append(sizes, privateMB(b, server.Process.Pid))
	}
	median := func(sizes []float64) float64 { return slices.Sorted(slices.Values(sizes))[len(sizes)/2] }
	b.ReportMetric(median(sizes[:(len(sizes)+1)/2]), "first-half-MB")
	b.ReportMetric(median(sizes[len(sizes)/2:]), "second-half-MB")
	b.ReportMetric(slices.Max(sizes), "peak-MB")
	b.ReportMetric(sizes[len(sizes)-1], "last-MB")
	b.ReportMetric(float64(refused), "refused")
}

func privateMB(b *testing.B, pid int) float64 {
	status, errRead := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, value, _ := strings.Cut(string(status), "RssAnon:")
	var kibibytes float64
	_, errScan := fmt.Sscan(value, &kibibytes)
	if err := cmp.Or(errRead, errScan); err != nil {
		b.Fatal(err)
	}
	return kibibytes * 1024 / 1e6
}
