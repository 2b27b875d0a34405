package serve_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphtest"
)

// crowd has a function Hot with files × each callers, and one with a long body.
func crowd(files, each int) *graph.Graph {
	sources := map[string]string{
		"hot.go":  "func Hot() {} ¶ def function Hot",
		"long.go": "func Long() { ¶ def function Long +1501\n" + strings.Repeat("\tn += len(\"größe\")\n", 1500) + "}",
	}
	for f := range files {
		var b strings.Builder
		b.WriteString("package app ¶ file app build-excluded\n")
		for n := range each {
			fmt.Fprintf(&b, "func Caller%d_%d() { ¶ def function Caller%[1]d_%[2]d +2\n\tHot() ¶ call hot.go::Hot\n}\n", f, n)
		}
		sources[fmt.Sprintf("dir%d/part%03d.go", f%3, f)] = b.String()
	}
	return graphtest.Build(sources)
}

func TestNoReplyPassesItsBudget(outer *testing.T) {
	s := open(outer, crowd(70, 9))
	calls := []struct {
		tool, name string
		value      any
	}{
		{"callers", "target", "Hot"}, {"references", "target", "Hot"}, {"callees", "target", "part001.go"},
		{"outline", "target", "part001.go"}, {"search", "words", "hot"}, {"status", "brief", false},
		{"impact", "target", "Hot"},
		{"map", "brief", false}, {"map", "focus", "Hot"}, {"neighbors", "target", "Hot"}, {"sql", "query", "SELECT * FROM nodes"},
		{"source", "targets", []string{"Long", "Hot", "part001.go", "part002.go"}},
	}
	rapid.Check(outer, func(t *rapid.T) {
		call, budget := rapid.SampledFrom(calls).Draw(t, "call"), rapid.IntRange(1, 3000).Draw(t, "budget")
		reply := ask(outer, s, call.tool, args{
			call.name: call.value, "budget": budget, "offset": rapid.IntRange(0, 3).Draw(t, "offset"), "limit": rapid.IntRange(1, 999).Draw(t, "limit"),
		})
		if len(reply) > 4*budget || !utf8.ValidString(reply) || budget >= 150 && strings.Contains(reply, "\n…\n") {
			t.Fatalf("%d bytes:\n%s", len(reply), reply)
		}
	})
}

func TestAWholeListComesBeforeItsText(t *testing.T) {
	s := open(t, crowd(19, 23))
	if got := ask(t, s, "callers", args{"target": "Hot"}); !strings.Contains(got, ": 437,") ||
		strings.Count(got, " 69\n") != 19 || strings.Contains(got, "Hot()") || strings.Contains(got, "--offset") {
		t.Errorf("want every line number and no text:\n%s", got)
	}
	if got := ask(t, s, "callers", args{"target": "Hot", "budget": 9000}); strings.Count(got, "Hot()") != 437 {
		t.Errorf("want every line's text:\n%s", got)
	}
	if got := ask(t, s, "source", args{"targets": []string{"Long", "Hot"}}); !strings.Contains(got, "func Hot") ||
		!regexp.MustCompile(`source long.go:\d+-1502\n`).MatchString(got) {
		t.Errorf("want the short body whole, and the way to the rest of the long one:\n%s", got)
	}
}

func TestPagesHoldEveryRowOnce(t *testing.T) {
	s := open(t, crowd(19, 23))
	var fromJSON, fromText []string
	for offset := new(0); offset != nil; {
		p := askJSON(t, s, "callers", args{"target": "Hot", "offset": *offset})
		for _, row := range p.Rows {
			fromJSON = append(fromJSON, fmt.Sprint(row.File, ":", row.Line))
		}
		offset = p.NextOffset
	}
	next := regexp.MustCompile(`--offset (\d+)`)
	for offset := 0; ; {
		reply := ask(t, s, "callers", args{"target": "Hot", "offset": offset, "budget": 200})
		for line := range strings.Lines(reply) {
			if words := strings.Fields(line); strings.HasPrefix(line, "dir") {
				for _, n := range words[1:] {
					fromText = append(fromText, words[0]+":"+n)
				}
			} else if strings.HasPrefix(line, "  ") { // the last page has room for text
				fromText = append(fromText, strings.Split(fromJSON[len(fromText)], ":")[0]+":"+words[0])
			}
		}
		more := next.FindStringSubmatch(reply)
		if more == nil {
			break
		}
		offset, _ = strconv.Atoi(more[1])
	}
	if len(fromJSON) != 437 || strings.Join(fromText, " ") != strings.Join(fromJSON, " ") {
		t.Errorf("JSON gave %v\ntext gave %v", fromJSON, fromText)
	}
}

func TestControlCharactersStayText(t *testing.T) {
	const name = "Odd\x1b[2J\u009b\u202e"
	s := open(t, graphtest.Build(map[string]string{
		"a\n\x1b]0;x\a.go": "func " + name + "() { ¶ def function " + name + " +1\n\tHot(\"\r\x7f\") } ¶ call b.go::Hot; unknown Hot",
		"b.go":             "func Hot() {} ¶ def function Hot",
	}))
	for tool, a := range map[string]args{
		"callers": {"target": "Hot"}, "callees": {"target": name}, "source": {"targets": name},
		"search": {"words": name}, "outline": {"target": name}, "references": {"target": "Odd\x1b[2J"},
	} {
		for _, a["json"] = range []any{false, true} {
			reply, err := s.Call(t.Context(), tool, a)
			if err != nil {
				reply += err.Error()
			}
			if !strings.Contains(reply, "[2J") || strings.Contains(reply, "a\n") || strings.ContainsFunc(reply, func(r rune) bool {
				return r != '\n' && r != '\t' && !unicode.IsPrint(r)
			}) {
				t.Errorf("%s gave %q", tool, reply)
			}
		}
	}
	if got := askJSON(t, s, "callers", args{"target": "Hot"}).Rows[0]; got.ID != "a\n\x1b]0;x\a.go::"+name {
		t.Errorf("JSON changed the id to %q", got.ID)
	}
}

func TestALongLineIsCutAroundTheColumn(t *testing.T) {
	filler := strings.Repeat("é;", 5000)
	s := open(t, graphtest.Build(map[string]string{
		"a.js": "function hot() {} ¶ def function hot\n\t" + filler + "hot(1);" + filler + " ¶ call a.js::hot",
	}))
	if got := ask(t, s, "callers", args{"target": "hot"}); len(got) > 400 || !regexp.MustCompile(`….*é;hot\(1\);é.*…`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}

func BenchmarkCall(b *testing.B) {
	for _, size := range [][2]int{{10, 5}, {1000, 100}} {
		s := open(b, crowd(size[0], size[1]))
		for tool, a := range map[string]args{"callers": {"target": "Hot"}, "search": {"words": "caller7"}, "source": {"targets": "Long"}} {
			b.Run(fmt.Sprintf("%s/%d", tool, size[0]*size[1]), func(b *testing.B) {
				for b.Loop() {
					ask(b, s, tool, a)
				}
			})
		}
	}
}
