package testrun

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/testenv"
)

func TestAShellReadsBackEveryWord(outer *testing.T) {
	testenv.Need(outer, "sh")
	word := rapid.StringOfN(rapid.RuneFrom([]rune("ab '\"\\$*?~#=[]{}!\n\té")), 0, 6, -1)
	rapid.Check(outer, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 5).Draw(t, "words")
		out, err := exec.CommandContext(outer.Context(), "sh", "-c", shellLine(append([]string{"printf", "%s|"}, words...))).Output()
		if want := strings.Join(words, "|") + "|"; err != nil || string(out) != want {
			t.Fatalf("got %q, %v; want %q", out, err, want)
		}
	})
}

func TestWidenedPathsAreFewAndCoverAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		paths := rapid.SliceOfNDistinct(rapid.StringMatching(`([a-e]/){0,4}[f-z]`), 1, 60, rapid.ID).Draw(t, "paths")
		wide := widen(slices.Clone(paths))
		for _, p := range paths {
			if len(wide) > maxPaths || !slices.ContainsFunc(wide, func(w string) bool { return w == "." || strings.HasPrefix(p+"/", w+"/") }) {
				t.Fatalf("%v for %s", wide, p)
			}
		}
	})
}
