package patch

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"example.com/codegraph/internal/testenv/fuzztest"
)

func FuzzDiff(f *testing.F) {
	fuzztest.Add(f, 300, edit, "  \x1b[1mdiff --git \"a/\\303\" b/y\x1b[m\n  rename from x\n  rename to y\nBinary files a and b differ\n",
		"--- /dev/null\n+++ b\n@@ -0,0 +1 @@\n+a\n@@ -3 +3,0 @@\n-two\n")
	f.Fuzz(func(t *testing.T, diff []byte) {
		fuzztest.Frugal(t, 4<<20+1000*uint64(len(diff)))
		files, err := Parse(diff)
		if e, ok := errors.AsType[*SyntaxError](err); err != nil && (!ok || e.Line < 1 || e.Line > len(diff)+1) {
			t.Fatalf("the error %v gives no line of the diff", err)
		}
		text := []byte("zero\none\ntwo\n")
		for _, file := range files {
			growth := 0
			for _, h := range file.Hunks {
				growth += len(h.New) - len(h.Old)
			}
			before, after, ok := file.Sides(text)
			if ok && (!bytes.Equal(before, text) && !bytes.Equal(after, text) ||
				bytes.Count(after, []byte("\n"))-bytes.Count(before, []byte("\n")) != growth) {
				t.Fatalf("%+v turns %q into %q", file, before, after)
			}
		}
	})
}

// FuzzDiffOfTwoTexts reads what another program writes, and finds each text from the other.
func FuzzDiffOfTwoTexts(f *testing.F) {
	texts := fuzztest.Inputs(100, "a\nb\n\nc\nd\ne\nf\ng\nh\ni\n", "-- a\n++ b\n@@ -1 +1 @@\n\\ x\ndiff --git a b\n")
	for i := range texts[1:] {
		f.Add(string(texts[i/2]), string(texts[i+1]))
	}
	plain := func(text string) (clean string) { // as lines that differ in more than spaces at their ends
		for line := range strings.Lines(text) {
			clean += strings.TrimSpace(strings.Map(func(r rune) rune {
				if !unicode.IsPrint(r) {
					return -1
				}
				return r
			}, line)) + "\n"
		}
		return clean
	}
	f.Fuzz(func(t *testing.T, was, is string) {
		if was, is = plain(was), plain(is); was == is {
			return
		}
		diff := udiff.Unified("a", "b", was, is)
		files, err := Parse([]byte(diff))
		if err != nil || len(files) != 1 {
			t.Fatalf("%q gave %+v, %v", diff, files, err)
		}
		if before, after, ok := files[0].Sides([]byte(is)); !ok || string(before) != is && string(before) != was || string(before) == was && string(after) != is {
			t.Errorf("%q on the new text gave %q and %q", diff, before, after)
		}
		if before, after, ok := files[0].Sides([]byte(was)); !ok || string(after) != was && string(after) != is || string(after) == is && string(before) != was {
			t.Errorf("%q on the old text gave %q and %q", diff, before, after)
		}
	})
}
