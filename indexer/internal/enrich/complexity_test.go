package enrich

import (
	"testing"

	"pgregory.net/rapid"
)

func TestDecisions(t *testing.T) {
	for _, c := range []struct {
		language, code string
		want           int32
	}{
		{"go", "if a && b || c { for range x { switch { case y: default: } } }", 5},
		{"go", "// if\n/* for */ s := \"if \\\" ||\" + `\nif` + iffy; r := '\"'; x &^= 1; if r {}", 1},
		{"python", "if a and b: # or\n  '''\n  while\n  '''\nelif c // d: [x for x in y]\nexcept E: pass", 5},
		{"typescript", "a ? b : c ?? d?.e; p.catch(f); let o: {k?: T}; try {} catch {}", 3},
		{"rust", "fn f<'a>(x: &&'a str) { match x { A => g(|| 1), B => '\"', _ => a || b }; y?; }", 3},
		{"java", "List<?> l; List<? extends T> m; do {} while (a); var s = \"\"\"\nif\n\"\"\";", 1},
		{"ruby", "x unless y.empty? # if\ncase z when 1 then a end", 2},
	} {
		var got int32
		branchingOf(c.language).scan([]byte(c.code), func(_ int, n int32) { got += n })
		if got != c.want {
			t.Errorf("%s: got %d, want %d in %s", c.language, got, c.want, c.code)
		}
	}
}

func TestDecisionsRiseWithinAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, last := rapid.StringMatching("([\"'`/*#?&|=>\\\\\n ]|if|match){0,20}").Draw(t, "text"), -1
		language := rapid.SampledFrom([]string{"go", "python", "rust", "java"}).Draw(t, "language")
		branchingOf(language).scan([]byte(text), func(offset int, _ int32) {
			if offset <= last || offset >= len(text) {
				t.Fatalf("offset %d after %d", offset, last)
			}
			last = offset
		})
	})
}
