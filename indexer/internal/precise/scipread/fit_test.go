package scipread

import (
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/scip-code/scip/bindings/go/scip"
	"pgregory.net/rapid"
)

// callsIn describes each call of run in a text, with columns as width counts them.
func callsIn(source string, width func(string) int) *scip.Document {
	d := &scip.Document{}
	for i, line := range strings.Split(source, "\n") {
		if before, _, ok := strings.Cut(line, "run()"); ok {
			col := int32(width(before))
			d.Occurrences = append(d.Occurrences, &scip.Occurrence{Symbol: "x . p . run()."})
			d.Occurrences[len(d.Occurrences)-1].SetSourceRange(scip.Range{
				Start: scip.Position{Line: int32(i), Character: col}, End: scip.Position{Line: int32(i), Character: col + 3},
			})
		}
	}
	return d
}

func inBytes(s string) int { return len(s) }

func TestColumnsAreFoundFromTheData(t *testing.T) {
	widths := []func(string) int{inBytes, utf8.RuneCountInString, func(s string) int { return len(utf16.Encode([]rune(s))) }}
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("a é語😀")), 0, 6, -1), 1, 5).Draw(t, "before")
		source := strings.Join(before, " run()\n") + " run()\n"
		mark := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "mark")
		found, fresh := fit([]byte(source), callsIn(mark+source, widths[rapid.IntRange(0, 2).Draw(t, "unit")]), &quirks{})
		if !fresh || len(found) != len(before) {
			t.Fatalf("fresh is %t, with %d of %d occurrences", fresh, len(found), len(before))
		}
		for _, p := range found {
			if got := source[p.start:p.end]; got != "run" {
				t.Fatalf("an occurrence lies on %q", got)
			}
		}
	})
}

func TestADocumentOfOtherTextIsStale(t *testing.T) {
	const old = "x = 1\n  run()\n"
	for _, c := range []struct {
		today, own string
		fresh      bool
	}{
		{old, "", true},
		{old + "more()\n", "", true},
		{old, strings.ReplaceAll(old, "\n", "\r\n"), true},
		{old + "more()\n", old, false},
		{"\n" + old, "", false},
		{"x = 1\n", "", false},
		{"x = 1\n  fly()\n", "", false},
		{"x = 1\n  runs()\n", "", false},
		{"x = 1\n   run()\n", "", false},
		{"fly = 1\n  fly()\n", "", false},
		{"use run as fly\n  fly()\n", "", true},
	} {
		d := callsIn(old, inBytes)
		d.Text = c.own
		if _, fresh := fit([]byte(c.today), d, &quirks{}); fresh != c.fresh {
			t.Errorf("%q, with the text %q: fresh is %t", c.today, c.own, fresh)
		}
	}
}

func TestAPythonModuleGoesByAnyName(t *testing.T) {
	d := callsIn("run()\n", inBytes)
	d.Occurrences[0].Symbol = "scip-python python app 1 `app.db`/__init__:"
	if found, fresh := fit([]byte(".db\n"), d, &quirks{}); !fresh || len(found) != 1 {
		t.Errorf("fresh is %t, with %d occurrences", fresh, len(found))
	}
}
