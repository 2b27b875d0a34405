package walk

import (
	"path"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/internal/testenv/fuzztest"
)

// FuzzIgnoreFile holds the shortcuts of a match to the plain way, which is to try each whole glob.
func FuzzIgnoreFile(f *testing.F) {
	for i, rules := range fuzztest.Inputs(300, "*.o\n!/a/**/b.o\n", "a/[!x-z][[:alpha:]]?.o\\ \n# c\n", "**/b\\.o/\n\\#*\n") {
		f.Add(string(rules), []string{"a/b.o", "a/bcd.o ", "#"}[i%3])
	}
	parse := func(rules string) (all []pattern) {
		for line := range strings.SplitSeq(rules, "\n") {
			if p, ok := parsePattern(line); ok {
				all = append(all, p)
			}
		}
		return all
	}
	f.Fuzz(func(t *testing.T, rules, file string) {
		patterns, name := parse(rules), path.Base(file)
		var want *pattern
		for i, p := range patterns {
			if subject := map[bool]string{true: file, false: name}[p.anchored]; wildmatch(p.glob, 0, subject) == matched {
				want = &patterns[i]
			}
		}
		if got := (&ignoreFile{patterns: patterns}).match(file, name, true); got != want {
			t.Errorf("%+v decides, and should be %+v", got, want)
		}
		if !strings.ContainsFunc(rules, func(r rune) bool { return r < ' ' && r != '\n' || r > '~' }) {
			if saved := parse(strings.ReplaceAll(rules, "\n", "\r\n")); !slices.Equal(saved, patterns) {
				t.Errorf("as Windows saves it, it gives %+v, not %+v", saved, patterns)
			}
		}
	})
}
