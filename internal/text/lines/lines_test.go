package lines

import (
	"strings"
	"testing"
)

func TestRange(t *testing.T) {
	for _, text := range []string{"a\n\nc", "a\n\nc\n"} {
		lines := Of([]byte(text))
		if lines.Count() != 3 || string(lines.Range(0, 9)) != "a\n\nc" || string(lines.Line(3)) != "c" || lines.Line(4) != nil {
			t.Errorf("%q has %d lines: %q", text, lines.Count(), lines.Range(0, 9))
		}
	}
}

func TestCommentAbove(t *testing.T) {
	// In each text, the declaration is the last line and its comment follows "|".
	for _, marked := range []string{
		"|f", "x\n|// a\n// b\nf", "// far\n\n|f", "|# a\n#\nf", "#include <a>\n|f", "  #count = 1\n|f",
		"x\n|/**\n * Globs such as a/*.go.\n */\nf", "|/* a */\nf", "x = 1 /* a */\n|f", "/* far */\nx = 1 /* a\n b */\n|f",
	} {
		before, _, _ := strings.Cut(marked, "|")
		text := Of([]byte(strings.Replace(marked, "|", "", 1)))
		if got, want := int(text.CommentAbove(text.Count())), strings.Count(before, "\n")+1; got != want {
			t.Errorf("%q: got line %d, want %d", marked, got, want)
		}
	}
}
