package review

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/reach"
)

// changesLoading reports whether an edit changes what loading its file does: a statement
// or a directive outside any symbol, a new init, or where an import leads.
func (e *Edit) changesLoading() bool {
	file, d := cmp.Or(e.Indexed, e.New, e.Old), e.Lines
	if d == nil || !file.Lang().Loading.Runs {
		return false
	}
	return runsOnLoad(file, d.OldSide, e.OldOutside, d.New, d.ToNew) || runsOnLoad(file, d.NewSide, e.NewOutside, d.Old, d.ToOld)
}

// runsOnLoad judges the changed lines of one side, which rise.
func runsOnLoad(file *graph.File, side linediff.Side, changed []int32, other *lines.Text, partner func(int32) int32) bool {
	var head []string // the words that start the statement around the line
	read := int32(0)
	for _, n := range changed {
		for ; read < n; read++ {
			if line := side.Line(read + 1); reach.StartsStatement(line) && side.Kind(read+1) == comments.Code {
				head = strings.Fields(string(line[:min(len(line), 200)]))
			}
		}
		line, was := side.Line(n), other.Line(partner(n))
		switch kind := side.Kind(n); {
		case kind == comments.Directive:
			return true
		case kind == comments.Comment, len(head) == 0, bytes.Equal(bytes.TrimSpace(line), bytes.TrimSpace(was)):
		case isImport(head):
			if isForEffect(line, file) || was != nil && !spellsAll(line, was) && !spellsAll(was, line) {
				return true
			}
		case !isDeclaration(head, file):
			return true
		}
	}
	return false
}

func isImport(head []string) bool {
	return slices.Contains([]string{"import", "from", "use"}, head[0]) || slices.ContainsFunc(head, func(word string) bool { return strings.HasPrefix(word, "require(") }) && head[0] == "const"
}

// isForEffect reports whether a line imports a module without taking a name from it.
func isForEffect(line []byte, file *graph.File) bool {
	rest := bytes.TrimSpace(bytes.TrimPrefix(bytes.TrimSpace(line), []byte("import")))
	if file.Lang().Loading.Init != "" {
		return bytes.HasPrefix(rest, []byte("_ "))
	}
	return bytes.IndexAny(rest, `"'`) == 0
}

func spellsAll(line, other []byte) bool {
	split := func(text []byte) []string {
		return slices.Sorted(strings.FieldsFuncSeq(string(text), func(r rune) bool { return !lines.InName(r) }))
	}
	words := split(line)
	return !slices.ContainsFunc(split(other), func(word string) bool {
		_, found := slices.BinarySearch(words, word)
		return !found
	})
}

// isDeclaration reports whether a statement only gives a name to code, which no old test can know yet.
func isDeclaration(head []string, file *graph.File) bool {
	for len(head) > 1 && slices.Contains([]string{"export", "default", "async", "abstract", "declare", "final"}, head[0]) {
		head = head[1:]
	}
	if name := file.Lang().Loading.Init; name != "" {
		isInit := head[0] == "func" && len(head) > 1 && strings.HasPrefix(head[1], name+"(")
		return !isInit && head[0] != "var"
	}
	isArrow := head[0] == "const" && len(head) > 3 && (head[3][0] == '(' || head[3] == "async" || head[3] == "function")
	return isArrow || slices.Contains([]string{"def", "class", "function", "function*", "interface", "type", "enum", "module", "namespace", "trait", "<?php"}, head[0])
}
