package linediff

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
)

func of(before, after string) *Diff { return Of("", lines.Of([]byte(before)), lines.Of([]byte(after))) }

func TestHunksRebuildTheNewText(t *testing.T) {
	text := rapid.SliceOf(rapid.SampledFrom([]string{"a\n", "b\n", "a b\n", "\tc\n", "}\n", "\n"}))
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		d := of(strings.Join(before, ""), strings.Join(after, ""))
		var built []string
		done := int32(0)
		for _, h := range d.Hunks {
			built = append(append(built, before[done:h.Old-1]...), after[h.New-1:h.NewEnd-1]...)
			done = h.OldEnd - 1
		}
		if got := strings.Join(append(built, before[done:]...), ""); got != strings.Join(after, "") {
			t.Fatalf("hunks %v give %q", d.Hunks, got)
		}
		for o := range d.Old.Count() + 1 {
			if n := d.ToNew(o); n != 0 && d.ToOld(n) != o {
				t.Fatalf("%d became %d, which was %d", o, n, d.ToOld(n))
			}
		}
	})
}

func TestFollow(t *testing.T) {
	for _, c := range []struct {
		before, after string
		col           int32
		want          string
	}{
		{"x := f(1)", "größe := f(1)", 6, "1:10"},
		{"f(f(1))", "f(g(1))", 3, "0:0"},
		{"f(f(1))", "g(f(1))", 3, "1:3"},
		{"f(1)", "ff(1)", 1, "0:0"},
		{"f(1)", "// f(1)", 1, "0:0"},
		{"f(1)", "if ok {\n\tf(1)\n}", 1, "2:2"},
	} {
		if line, col := of(c.before, c.after).Follow(1, c.col); fmt.Sprintf("%d:%d", line, col) != c.want {
			t.Errorf("%q to %q: got %d:%d, want %s", c.before, c.after, line, col, c.want)
		}
	}
}

func TestDeclaration(t *testing.T) {
	const goText, pyText = "func f() {\n\tone()\n}\n\nfunc g() {\n\ttwo()\n}\n", "def f():\n    one()\n\ndef g():\n    two()\n"
	for name, c := range map[string]struct {
		before, after string
		col, end      int32
		want          string
	}{
		"a function after":  {goText, strings.Replace(goText, "func g", "func n() {\n\tone()\n}\n\nfunc g", 1), 6, 3, "1-3"},
		"split in two":      {goText, strings.Replace(goText, "\tone()", "\tn()\n}\n\nfunc n() {\n\tone()", 1), 6, 3, "1-3"},
		"moved":             {goText, "func g() {\n\ttwo()\n}\n\nfunc f() {\n\tone()\n}\n", 6, 3, "5-7"},
		"wrapped":           {goText, strings.Replace(goText, "f()", "f(\n\ta int,\n)", 1), 6, 3, "1-5"},
		"deleted":           {goText, "func g() {\n\ttwo()\n}\n", 6, 3, "0-0"},
		"longer at its end": {pyText, strings.Replace(pyText, "one()\n", "one()\n\n    more()\nx = 1\n", 1), 5, 2, "1-4"},
	} {
		at, _ := of(c.before, c.after).Declaration(graph.Span{Line: 1, Col: c.col, StartLine: 1, EndLine: c.end})
		if got := fmt.Sprintf("%d-%d", at.StartLine, at.EndLine); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestANameInACommentOrAStringIsNotTheNameInCode(t *testing.T) {
	const code = "f() {\n\tpay(1)\n}\n"
	for _, c := range []struct {
		language, wrapped string
		line, col         int32 // where it stays code
	}{
		{"go", "/*\n\tpay(1)\n*/", 0, 0},
		{"go", "\t_ = `\n\tpay(1)\n`", 0, 0},
		{"go", "\tlog(1) // pay(1)", 0, 0},
		{"go", "\t/* first */ pay(1)", 2, 14},
		{"python", "\t'''\n\tpay(1)\n\t'''", 0, 0},
		{"c", "#if 0\n\tpay(1)\n#endif", 0, 0},
		{"c", "#if 1\n\tpay(1)\n#endif", 3, 2},
		{"typescript", "\t`${pay(1)}`", 2, 5},
		{"typescript", "\tx = /[/*]/\n\tpay(1)", 3, 2},
	} {
		plain, edited := lines.Of([]byte(code)), lines.Of([]byte(strings.Replace(code, "\tpay(1)", c.wrapped, 1)))
		if line, col := Of(c.language, plain, edited).Follow(2, 2); line != c.line || col != c.col {
			t.Errorf("in %q it is at %d:%d", c.wrapped, line, col)
		}
		if line, col := Of(c.language, edited, plain).Trace(2, 2); line != c.line || col != c.col {
			t.Errorf("out of %q it came from %d:%d", c.wrapped, line, col)
		}
	}
}
