package kotlin

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// unparsed matches, in its groups, what the grammar does not know.
var unparsed = lazyregexp.New(strings.Join([]string{
	`\b(fun) interface\b`,
	`\b(data) object\b`,
	`\.\.(<)`,
	`\b(0[bB][01_]*)[01]\b`,
	`(\$\$+)(?:"""|"((?:[^"\\\n]|\\.)*)")`,
	`(?m:^[ \t]*(context\([^()\n]*\))\s)`,
	`\b[A-Z]\w*( & Any)\b`,
	`(?m:^[ \t]*(?:is [\w.]+|else)( if [^\n{]*?) ->)`,
	`(\n)[ \t]*as\b`,
	`(,)\s*\) ->`,
	`(?m:^[ \t]*(!?in) [^\n]*->)`,
}, "|"))

// bodyOnOneLine matches from a class's keyword to the last closing brace on its line.
var bodyOnOneLine = lazyregexp.New(`\b(?:class|interface|object)\b[^\n{]*\{.*\}`)

// mend also ends the last member of each body that closes on its class's line. In a nested one, the grammar wants a separator.
func mend(text []byte) []byte {
	return bodyOnOneLine().ReplaceAllFunc(cst.WithoutGroups(text, unparsed()), func(line []byte) []byte {
		line = bytes.Clone(line)
		for i := 1; i < len(line); i++ {
			if bytes.HasPrefix(line[i:], []byte(" }")) && strings.IndexByte(" {,;>", line[i-1]) < 0 {
				line[i] = ';'
			}
		}
		return line
	})
}

// detachedConstructor matches a class's header up to its primary constructor, if a line may end before that.
var detachedConstructor = lazyregexp.New(`(?m)^[^/\n]*\bclass \w+(?:<[^{(]*>)?` +
	`((?:\s|//.*|/\*(?:[^*]|\*+[^*/])*\*+/|@[\w.:]+(?:\((?:[^()]|\([^()]*\))*\))?|private|internal|protected|public|actual)*)constructor\b`)

var lineEnd = lazyregexp.New(`"[^"\n]*"|/\*(?:[^*]|\*+[^*/])*\*+/|(//.*|\n)`)

// joinConstructors brings each primary constructor onto the line of its class. In a
// nested class, the grammar would take it for a secondary one of the outer class.
func joinConstructors(text []byte) []byte {
	if !bytes.Contains(text, []byte("constructor")) {
		return text
	}
	joined := bytes.Clone(text)
	for _, match := range detachedConstructor().FindAllSubmatchIndex(text, -1) {
		copy(joined[match[2]:], cst.WithoutGroups(text[match[2]:match[3]], lineEnd()))
	}
	return joined
}

// delegatedBase matches, in its groups, the "by" of a base and the space before the class's body. It passes over a property's.
var delegatedBase = lazyregexp.New(`\bva[lr] [^:=\n()]+:(?:[^=\n{()]|\([^()\n]*\))+?\sby\b|` +
	`[:,]\s*[\w.]+(?:<[^\n={]*>)?\s+(by)\s+[\w.]+(?:<[^\n={]*>)?(?:\((?:[^()]|\([^()]*\))*\))?( )\{`)

// prepare also writes `Sink by other {` as `Sink (  other){`, since the grammar takes that body for a lambda.
func prepare(text []byte) []byte {
	text = joinConstructors(text)
	if !bytes.Contains(text, []byte(" by ")) {
		return text
	}
	prepared := bytes.Clone(text)
	for _, match := range delegatedBase().FindAllSubmatchIndex(text, -1) {
		if by, space := match[2], match[4]; by >= 0 {
			prepared[by], prepared[by+1], prepared[space] = '(', ' ', ')'
		}
	}
	return prepared
}

// withoutStatements returns a file's header and its declarations. The grammar allows statements there, and so can take
// `@Preview private fun f() {}` for an infix call. The declarations are then parsed again as a class's body, which allows none.
func (w *walker) withoutStatements(name string, text []byte, root *cst.Node) (header, body *cst.Node) {
	kids := root.All()
	if !slices.ContainsFunc(kids, func(n *cst.Node) bool { return strings.HasSuffix(n.Kind, "_expression") }) {
		return root, root
	}
	first := kids[slices.IndexFunc(kids, func(n *cst.Node) bool {
		return !n.Is("shebang_line", "file_annotation", "package_header", "import_list")
	})]
	again := cst.Host(text)
	header = parser.Embed(again, text, cst.Embedded{Span: cst.Span{End: first.Start}})
	rest := cst.Embedded{Span: cst.Span{Start: first.Start, End: int32(len(text))}, Before: "class A {", After: "\n}"}
	body = parser.Embed(again, text, rest).Find("class_declaration").Find("class_body")
	if body == nil || body.End != rest.End || again.Broken && !w.Broken {
		return root, root
	}
	w.Builder = again.Builder
	w.NoteTestFile(name)
	return header, body
}
