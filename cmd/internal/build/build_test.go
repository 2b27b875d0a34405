package build

import (
	"strings"
	"testing"

	"example.com/codegraph/indexer"
)

func TestTheBoardErasesOnlyItsLiveLines(t *testing.T) {
	var out strings.Builder
	b := &board{out: &out, rows: func() int { return 3 }}
	b.draw("", []string{"a", "b", "beyond the screen"})
	b.draw("done\n", []string{"b"})
	b.draw("", nil)
	got := strings.NewReplacer("\x1b[?7l", "", "\x1b[?7h", "", "\x1b[", "<", "A\r\x1b[J", " erased>").Replace(out.String())
	if want := "a\nb\n<2 erased>done\nb\n<1 erased>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARepositorysNamesStayText(t *testing.T) {
	var out strings.Builder
	p := newProgress(&out)
	const name = "a\x1b[2J\nwarning: b"
	p.handle(indexer.UnitChanged{Phase: indexer.PhaseIndexing, Unit: indexer.Unit{Root: name}})
	p.handle(indexer.Warning{Message: "go in " + name, Paths: []string{name}, Detail: name})
	p.close()
	if got := out.String(); strings.Contains(got, "\x1b") || strings.Contains(got, "\nwarning: b") {
		t.Errorf("got %q", got)
	}
	got := summary(&indexer.Report{Path: "/no where/g.zst", Example: "$it's", Files: 1, Symbols: 1002003})
	for _, want := range []string{`callers '$it'\''s' --artifact '/no where/g.zst'`, "1 file and 1,002,003 symbols"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}
