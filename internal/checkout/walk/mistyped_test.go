//go:build unix

package walk

import (
	"fmt"
	"slices"
	"testing"
)

func mistypedRulesOf(t *testing.T, ignore string, opts Options) (got string) {
	root := write(t, t.TempDir(), map[string]string{
		".cgignore": ignore, ".gitignore": "made.go\n", "made.go": "", "docs/old/a.md": "", "Build/b.go": "", "build/c.go": "",
	})
	listing, err := New(root, opts).Walk(t.Context())
	must(t, err)
	for _, s := range listing.Skipped {
		if s.Reason == Mistyped {
			got += fmt.Sprint(s.Rule.Place, " ", s.Rule.Paths, " ", s.Rule.Cause)
		}
	}
	return got
}

func TestAMistypedRuleIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		" docs/":        ".cgignore:2 [docs] a space or a tab at either end is part of the name",
		"docs/\t":       ".cgignore:2 [docs] a space or a tab at either end is part of the name",
		"./docs/old":    `.cgignore:2 [docs/old] a path starts with "/", not with "./"`,
		`docs\old`:      `.cgignore:2 [docs/old] only "/" separates folders`,
		"*.md # drafts": ".cgignore:2 [docs/old/a.md] a comment needs a line of its own",
		`"docs"`:        ".cgignore:2 [docs] quotes are part of the name",
		"*.MD  ":        ".cgignore:2 [docs/old/a.md] letter case counts",
		"! made.go":     `.cgignore:2 [made.go] a space after "!" is part of the name`,

		"docs/  ": "", "absent": "", " absent": "", "Build": "", "MADE.go": "", "  # docs": "", "\t": "",
	} {
		if got := mistypedRulesOf(t, "# first\n"+line+"\n", Options{}); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	if got, want := mistypedRulesOf(t, "", Options{Exclude: []string{"*.MD", "./build"}}), "exclude [docs/old/a.md] letter case counts"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := mistypedRulesOf(t, "", Options{Include: []string{"build", `docs\old`}}), `include [docs/old/a.md] only "/" separates folders`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheIgnoreFileMayHaveCapitals(t *testing.T) {
	listing, err := New(write(t, t.TempDir(), map[string]string{".CgIgnore": "a.go\n", "a.go": ""}), Options{}).Walk(t.Context())
	if err != nil || slices.Contains(listing.Files, "a.go") {
		t.Errorf("got %v, %v", listing, err)
	}
}
