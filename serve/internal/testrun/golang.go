package testrun

import (
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// goPreparedBy knows that TestMain and a test file's init run for every test of their package.
func goPreparedBy(all *Suite, s *graph.Symbol) []*graph.Symbol {
	if file := all.File(s.File); file.Flags&graph.TestFile != 0 && (s.Qualified == "TestMain" || s.Qualified == "init") {
		return query.Where(all.beside(file, false), query.IsTest)
	}
	return nil
}

func goCommands(b *batch) [][]string {
	packages := b.each(func(t *graph.Symbol) string { return path.Dir(b.path(t)) })
	suffix := ""
	if len(packages) > maxPaths {
		packages, suffix = widen(packages), "/..."
	}
	words := []string{"go", "test"}
	for _, p := range packages {
		if p != "." {
			p = "./" + p
		}
		words = append(words, p+suffix)
	}
	names := func(benchmarks bool) []string {
		return b.each(func(t *graph.Symbol) string {
			if strings.HasPrefix(t.Name, "Benchmark") != benchmarks {
				return ""
			}
			return t.Name
		})
	}
	pattern := func(names []string) string { return "^(" + strings.Join(names, "|") + ")$" }
	switch tests, benchmarks := names(false), names(true); {
	case len(tests) == 0:
		words = append(words, "-run", "^$", "-benchtime", "1x", "-bench", ".")
		if len(benchmarks) <= maxNamed {
			words[len(words)-1] = pattern(benchmarks)
		}
	case len(tests) <= maxNamed:
		words = append(words, "-run", pattern(tests))
		if 0 < len(benchmarks) && len(benchmarks) <= maxNamed {
			words = append(words, "-benchtime", "1x", "-bench", pattern(benchmarks))
		}
	}
	return [][]string{words}
}
