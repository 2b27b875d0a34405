package csharp

import (
	"bytes"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// collection matches a collection expression with no other inside it. Its brackets are the groups.
var collection = lazyregexp.New(`(?:[=(,:]|[=?\s][?>]|\breturn)\s*(\[)[^\[\]]*?(,?\s*\])\s*[;,:)}]`)

var (
	// newerWords matches, as groups, the words and signs that the grammar has no place for.
	newerWords = lazyregexp.New(`(\?)\.[\w.]+\s*[-+*/|&]?=[^=>]|\b(allows\s+ref)\s+struct\b|[(,]\s*(?:(scoped)\s+)?ref\s+(readonly\s)?`)
	// bodilessType matches a declaration that ends in a semicolon, which starts its group.
	bodilessType = lazyregexp.New(`(?m)^[\w \t]*\b(?:class|struct|interface)\s+\w+[^{};]*(;\s)`)
	// extensionBlock matches the head of a block of extension members.
	extensionBlock = lazyregexp.New(`\bextension\s*(?:<[^(){};]*>)?\s*\([^{};]*\)[^{};]*\{`)
)

// withoutExtensionBlocks leaves their members in the class around them.
func withoutExtensionBlocks(text []byte) {
	end := 0
	for _, head := range extensionBlock().FindAllIndex(text, -1) {
		if head[0] < end {
			continue
		}
		depth := 1
		for end = head[1]; end < len(text) && depth > 0; end++ {
			depth += bytes.Count(text[end:end+1], []byte("{")) - bytes.Count(text[end:end+1], []byte("}"))
		}
		if depth == 0 {
			cst.Blank(text[head[0]:head[1]])
			cst.Blank(text[end-1 : end])
		}
	}
}

// mend rewrites what the grammar cannot parse: conditions in the middle of a declaration,
// the forms of C# 12 to 14, and collection expressions, which become tuples or numbers.
func mend(text []byte) []byte {
	mended := cst.WithoutGroups(withoutConditions(text), newerWords())
	withoutExtensionBlocks(mended)
	for _, match := range bodilessType().FindAllSubmatchIndex(mended, -1) {
		copy(mended[match[2]:], "{}")
	}
	for from := 0; ; {
		match := collection().FindSubmatchIndex(mended[from:])
		if match == nil {
			return mended
		}
		first, last := from+match[2], from+match[5]-1
		cst.Blank(mended[from+match[4] : last])
		mended[first], mended[last] = '(', ')'
		if last == first+1 {
			mended[first], mended[last] = '0', '0'
		}
		from = last
	}
}

// A condition is an open #if.
type condition struct {
	depth   int  // of braces, where it starts
	between bool // it starts between two declarations or statements
	dropped bool // the branch at hand
}

// withoutConditions blanks each directive. The branches after an #if's first
// stay only if that one is whole declarations or statements.
func withoutConditions(text []byte) []byte {
	mended := bytes.Clone(text)
	var open []condition
	depth, between, dropping := 0, true, 0
	for line := range bytes.Lines(mended) {
		code, _, _ := strings.Cut(string(line), "//")
		code, isDirective := strings.CutPrefix(strings.TrimSpace(code), "#")
		switch word, last := strings.TrimSpace(code), len(open)-1; {
		case !isDirective && code != "" && dropping == 0:
			depth += strings.Count(code, "{") - strings.Count(code, "}")
			between = strings.ContainsAny(code[len(code)-1:], ";{}")
		case !isDirective:
		case strings.HasPrefix(word, "if"):
			open = append(open, condition{depth: depth, between: between})
		case last < 0:
		case strings.HasPrefix(word, "el"):
			if c := &open[last]; !c.dropped && (!c.between || !between || c.depth != depth) {
				c.dropped, dropping = true, dropping+1
			}
		case strings.HasPrefix(word, "endif"):
			if open[last].dropped {
				dropping--
			}
			open = open[:last]
		}
		if isDirective || dropping > 0 {
			cst.Blank(line)
		}
	}
	return mended
}
