package read

import (
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/serve"
)

// plainQuestion reads a tool's name, its arguments, and then flags as "--name value"
// or, for a truth value, "--name". It leaves any other spelling, any mistake and
// the help to [parseQuestion], and otherwise gives what that would.
func plainQuestion(words []string) (q question, ok bool) {
	tools, common := serve.Tools()
	t := toolNamed(tools, words)
	if t == nil || slices.Contains(words, "") {
		return q, false
	}
	q, words = question{tool: t.Name, args: map[string]any{}}, words[1:]
	isFlag := func(word string) bool { return word[0] == '-' }
	for _, p := range t.Params {
		n := slices.IndexFunc(slices.Concat(words, []string{"-"}), isFlag)
		switch _, many := p.Zero.([]string); {
		case !p.Positional, n == 0 && !p.Required:
		case n == 0:
			return q, false
		case many:
			q.args[p.Name], words = words[:n], words[n:]
		case p.Words:
			q.args[p.Name], words = strings.Join(words[:n], " "), words[n:]
		default:
			q.args[p.Name], words = words[0], words[1:]
		}
	}
	flags := map[string]any{"--artifact": "", "--root": ""}
	for _, p := range slices.Concat(t.Params, common) {
		if !p.Positional {
			flags["--"+p.Name] = p.Zero
		}
	}
	for ; len(words) > 0; words = words[1:] {
		zero, name := flags[words[0]], strings.TrimPrefix(words[0], "--")
		if _, isTruth := zero.(bool); isTruth {
			q.args[name] = true
			continue
		}
		if words = words[1:]; len(words) == 0 || isFlag(words[0]) {
			return q, false
		}
		_, isText := zero.(string)
		_, isNumber := zero.(int)
		switch n, err := strconv.Atoi(words[0]); {
		case isNumber && err == nil && strconv.Itoa(n) == words[0]:
			q.args[name] = n
		case !isText:
			return q, false
		case name == "artifact":
			q.Artifact = words[0]
		case name == "root":
			q.Root = words[0]
		default:
			q.args[name] = words[0]
		}
	}
	return q, true
}
