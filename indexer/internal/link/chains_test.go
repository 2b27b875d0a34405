package link_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/internal/graph"
)

func TestOnlyWhatAnotherRepositoryCanExplainIsKept(t *testing.T) {
	for source, want := range map[string]string{
		"-- a.py --\nimport pathlib\npathlib.Path().parent.touch()\n":  "",
		"-- a.py --\nimport lib\nlib.make().parent.touch()\n":          "parent touch",
		"-- a.ts --\nimport {make} from 'lib'\nmake()['secret'].x()\n": "secret x",
		"-- a.rb --\nrequire 'lib'\nLib.make.parent.touch\n":           "",
	} {
		g := build(t, scan(t, source), "none")
		var names []string
		for _, s := range g.Spellings {
			if !slices.ContainsFunc(g.Symbols, func(named graph.Symbol) bool { return named.Name == s.Name }) {
				names = append(names, s.Name)
			}
		}
		if got := strings.Join(names, " "); got != want || len(g.Chains) > len(names) {
			t.Errorf("%q has %d chains, and the spellings %q", source, len(g.Chains), got)
		}
	}
}

func TestAChainPastTheBoundStaysPossible(t *testing.T) {
	source := "-- a.py --\nimport lib\nx0 = lib.make()\n"
	for i := range graph.MaxFormulaDepth {
		source += fmt.Sprintf("x%d = x%d.step()\n", i+1, i)
	}
	g := build(t, scan(t, source), "none")
	if len(g.Chains) == 0 || len(g.Chains) > graph.MaxFormulaDepth/2 || len(g.Spellings) != graph.MaxFormulaDepth {
		t.Errorf("got %d chains and %d spellings", len(g.Chains), len(g.Spellings))
	}
}
