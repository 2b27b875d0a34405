package notebook

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func notebookOf(source any) string {
	text, _ := json.MarshalIndent(map[string]any{"cells": []any{
		map[string]any{"cell_type": "markdown", "source": "prose"},
		map[string]any{"cell_type": "code", "metadata": map[string]any{"source": "tag"}, "source": source},
	}}, "", " ")
	return string(text)
}

// linesOf returns the lines that are not blank, with their indentation and no other spaces.
func linesOf(code string) (lines []string) {
	for line := range strings.Lines(code) {
		if rest := strings.TrimLeft(line, " \t"); strings.TrimSpace(rest) != "" {
			lines = append(lines, line[:len(line)-len(rest)]+strings.Join(strings.Fields(rest), ""))
		}
	}
	return lines
}

func TestCodeKeepsItsOffsetsAndItsTokens(t *testing.T) {
	whole := []string{"name", `"""doc"""`, `f"{x}"`, `""`, `'\''`, "<=", "é", "\\\n"}
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOfN(rapid.SampledFrom(append([]string{"\n", "\n\t", "\n    "}, whole...)), 1, 12).Draw(t, "pieces")
		source := strings.Join(pieces, " ")
		text := notebookOf(source)
		if rapid.Bool().Draw(t, "in lines") {
			text = notebookOf(strings.SplitAfter(source, "\n"))
		}
		code := string(Read([]byte(text)).Code)
		if !slices.Equal(linesOf(code), linesOf(source)) || len(code) != len(text) {
			t.Fatalf("%q became %q", source, code)
		}
		for _, token := range []string{`"""`, `f"`, `\'`, "<=", "\\\n"} {
			if strings.Count(code, token) != strings.Count(source, token) {
				t.Fatalf("%q is split in %q", token, code)
			}
		}
		if strings.Index(code, "name") != strings.Index(text, "name") {
			t.Fatalf("a name moved in %q", code)
		}
	})
}

func TestWhatIsNotPythonIsForeign(t *testing.T) {
	for _, c := range [][3]string{
		{notebookOf("if a:\n  %time f()\nb = !ls\nc?"), "ifa:|  0|b=0|0", "%time f()|!ls|c?"},
		{notebookOf("(a\n != b\n % c)"), "(a| !=b| %c)", ""},
		{notebookOf("%%time\nf()"), "0|f()", "%%time"},
		{notebookOf("%%bash\nf"), "", `"%%bash\nf"`},
		{`{"cells": [{"source": "f()", "cell_type": "code"}], "metadata": {"kernelspec": {"language": "R"}}}`, "", `"f()"`},
		{`{"cells": [f(`, "", `{"cells": [f(`},
	} {
		n := Read([]byte(c[0]))
		var foreign []string
		for _, s := range n.Foreign {
			foreign = append(foreign, c[0][s.Start:s.End])
		}
		if code := strings.Join(linesOf(string(n.Code)), "|"); code != c[1] || strings.Join(foreign, "|") != c[2] {
			t.Errorf("%s has the code %q, and besides %q", c[0], code, foreign)
		}
	}
}

func TestWithoutOutputs(t *testing.T) {
	for text, want := range map[string]string{
		"{\"outputs\": [\n {\"source\": \"]\"}\n ], \"source\": \"a\"}": "{\"outputs\": [\n\n ], \"source\": \"a\"}",
		`{"attachments": {"é": 1}, "source": ["outputs", []]}`:          `{"attachments": {      }, "source": ["outputs", []]}`,
		"{\"outputs\": [\n====\n[{\"x\"\n\"source\": \"a\"}":            "{\"outputs\": [\n\n\n\"source\": \"a\"}",
		"{\"outputs\": [\n<<<\n1],\n===\n2],\n>>>\n\"source\": 3}":      "{\"outputs\": [\n\n ],\n=\n ],\n>>>\n\"source\": 3}",
		`{"outputs": ["cut`: `{"outputs": [`,
	} {
		if got := string(WithoutOutputs([]byte(text))); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(notebookOf([]string{"", "%x \"\n", "\t\"a\" < \x00"})))
	f.Fuzz(func(t *testing.T, text []byte) {
		text = WithoutOutputs(text)
		n := Read(text)
		for _, s := range slices.Concat(n.Cells, n.Foreign) {
			if s.Start > s.End || s.End > len(n.Code) {
				t.Errorf("%v lies outside %d bytes", s, len(n.Code))
			}
		}
	})
}
