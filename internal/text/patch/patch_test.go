package patch

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

const edit = "--- a/x.go\t2020-01-01\n+++ b/x.go\n@@ -1,2 +1,3 @@ func f\n one\n two\n+größe\n\\ No newline at end of file\n"

func TestEitherSideGivesBoth(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(edit)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, diff := range []string{edit, "\uFEFF" + strings.ReplaceAll(edit, "\n", "\r\n"), string(wide), "Subject: x\n---\n" + edit + "-- \n2.0\n"} {
		files, err := Parse([]byte(diff))
		if err != nil || len(files) != 1 {
			t.Fatalf("%q: %v, %v", diff, files, err)
		}
		for _, text := range []string{"zero\none\ntwo\n", "zero\none\ntwo\ngröße\n"} {
			if before, after, ok := files[0].Sides([]byte(text)); !ok || string(before) != "zero\none\ntwo\n" || string(after) != "zero\none\ntwo\ngröße\n" {
				t.Errorf("%q on %q: %q, %q, %v", diff, text, before, after, ok)
			}
		}
		if _, _, ok := files[0].Sides([]byte("other\n")); ok {
			t.Error("it fits any text")
		}
	}
}

func TestAPastedOrColouredDiffIsTheSame(t *testing.T) {
	const plain = "diff --git a/x.go b/x.go\n--- a/x.go\n+++ b/x.go\n@@ -1,4 +1,3 @@\n one\n \n-two\n three\n"
	const was, is = "one\n\ntwo\nthree\n", "one\n\nthree\n"
	around := func(start, end string) (diff string) {
		for line := range strings.SplitSeq(strings.TrimSuffix(plain, "\n"), "\n") {
			diff += start + line + end + "\n"
		}
		return diff
	}
	for _, diff := range []string{
		around("", "  "), around("", "\t"), around("", "\u00a0"), around("    ", ""), around("\x1b[1;31m", "\x1b[m"),
		"Quoting\n    +++ b/y.go\n" + plain,
	} {
		files, err := Parse([]byte(diff))
		if err != nil || len(files) != 1 || files[0].Old != "a/x.go" || files[0].New != "b/x.go" {
			t.Fatalf("%q: %+v, %v", diff, files, err)
		}
		if before, after, ok := files[0].Sides([]byte(was)); !ok || string(before) != was || string(after) != is {
			t.Errorf("%q: %q, %q, %v", diff, before, after, ok)
		}
	}
	const red = "\x1b[31mred"
	if files, err := Parse([]byte("--- a\n+++ b\n@@ -0,0 +1 @@\n+" + red + "\n")); err != nil || files[0].Hunks[0].New[0] != red {
		t.Errorf("an escape in a plain diff was not kept: %+v, %v", files, err)
	}
}

func TestGitHeaders(t *testing.T) {
	files, err := Parse([]byte(`diff --git a/old name b/newer name
similarity index 100%
rename from old name
rename to newer name
diff --git "a/\303\244.png" "b/\303\244.png"
new file mode 100644
Binary files /dev/null and "b/\303\244.png" differ
diff --git a/em pty b/em pty
deleted file mode 100644
`))
	var got string
	for _, f := range files {
		got += fmt.Sprintf("%s>%s>%v;", f.Old, f.New, f.Binary)
	}
	if want := "a/old name>b/newer name>false;>b/ä.png>true;a/em pty>>false;"; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestAMalformedDiffGivesItsLine(t *testing.T) {
	const head = "--- a\n+++ b\n"
	for diff, line := range map[string]int{
		"hello\n": 1, "@@ -1 +1 @@\n": 1, head: 2, head + "@@ -x +1 @@\n": 3,
		head + "@@ -1,2 +1,2 @@\n a\n": 4, head + "@@ -1,2 +1,2 @@\n a\n?b\n": 5, head + "@@ -1 +1 @@\n-a\n+b\n+c\n": 6,
	} {
		_, err := Parse([]byte(diff))
		if e, ok := errors.AsType[*SyntaxError](err); !ok || e.Line != line {
			t.Errorf("%q: got %v, want line %d", diff, err, line)
		}
	}
}
