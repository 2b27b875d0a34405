package testrun

import (
	"strings"

	"example.com/codegraph/internal/graph"
)

// noHooks is the preparedBy of a framework that runs nothing around a test.
func noHooks(*Suite, *graph.Symbol) []*graph.Symbol { return nil }

// cargoCommands filters by the tests' paths within their crates, or by their
// modules if they are many. A filter matches any path that holds it.
func cargoCommands(b *batch) [][]string {
	filters := b.each(b.testPath)
	if len(filters) > maxNamed {
		filters = b.each(func(t *graph.Symbol) string {
			whole := b.testPath(t)
			if i := strings.LastIndex(whole, "::"); i >= 0 {
				return whole[:i+len("::")]
			}
			return whole
		})
	}
	if len(filters) > maxNamed {
		return [][]string{{"cargo", "test"}}
	}
	return [][]string{append([]string{"cargo", "test", "--"}, filters...)}
}

func (b *batch) testPath(t *graph.Symbol) string {
	name := strings.ReplaceAll(t.Qualified, ".", "::")
	if _, module, ok := strings.Cut(b.FileOf(t).Package, "::"); ok {
		return module + "::" + name
	}
	return name
}
