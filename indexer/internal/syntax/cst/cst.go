// Package cst parses with tree-sitter, and copies the tree into Go so that
// walking it costs no call into C.
package cst

import (
	"context"
	"strings"
	"sync"
	"time"

	sitter "github.com/smacker/go-tree-sitter"

	"example.com/codegraph/indexer/internal/syntax"
)

// A Node is one node of a parse tree. Its methods accept a nil node, so that a
// walk over broken code needs no checks.
type Node struct {
	Kind       string // the grammar's name for it, or the text of a keyword
	Field      string // its role in its parent, or ""
	Start, End int32
	Named      bool
	Kids       []*Node // without comments
	Comment    Span    // the comments that end on the line above it or on its own

	shape
}

// A shape is what a kind of node means for terms, branches and data flow.
type shape struct {
	term        syntax.TermKind
	region      int8 // a [syntax.RegionKind], or -1
	branch, arm bool
}

// A Span is a range of bytes.
type Span struct{ Start, End int32 }

// A Grammar parses one language. It is safe for concurrent use.
type Grammar struct {
	Load func() *sitter.Language
	// Mend, if set, gets a text that did not parse, and returns one of the same
	// length without the forms that are newer than the grammar.
	Mend func([]byte) []byte

	once  sync.Once
	lang  *sitter.Language
	kinds []kind
}

type kind struct {
	name           string
	named, comment bool
	lexeme
	shape
}

// Error is the kind of a node that the grammar could not parse.
const Error = "ERROR"

// maxDepth bounds a tree, and so the stack of each walk over it. Every operand
// of a + b + … is a level, and generated tables join thousands of strings.
const maxDepth = 20_000

// patience is how long the grammar may take for a text. Its recovery from errors
// can be quadratic, and it has no measure of work but the clock.
func patience(text []byte) time.Duration {
	return 5*time.Second + time.Duration(len(text))*10*time.Microsecond
}

// parse returns the tree of a text, and whether it has syntax errors. It tells b of passages and roles.
func (g *Grammar) parse(text []byte, b *syntax.Builder) (root *Node, broken bool) {
	tree := g.tree(text)
	defer tree.Close()
	return g.copy(tree, text, b, &Embedded{Span: Span{0, int32(len(text))}}), tree.RootNode().HasError()
}

func (g *Grammar) tree(text []byte) *sitter.Tree {
	g.once.Do(g.load)
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(g.lang)
	parser.SetOperationLimit(int(patience(text).Microseconds()))
	tree, err := parser.ParseCtx(context.Background(), nil, text)
	if err != nil {
		syntax.Refuse()
	}
	return tree
}

// copy turns the tree of a part of a text into nodes.
func (g *Grammar) copy(tree *sitter.Tree, text []byte, b *syntax.Builder, part *Embedded) *Node {
	cursor := sitter.NewTreeCursor(tree.RootNode())
	defer cursor.Close()
	c := copier{grammar: g, cursor: cursor, text: text, builder: b, part: part}
	root, _ := c.node(0, lexeme{})
	return root
}

func (g *Grammar) load() {
	g.lang = g.Load()
	g.kinds = make([]kind, g.lang.SymbolCount())
	for i := range g.kinds {
		name := g.lang.SymbolName(sitter.Symbol(i))
		named := g.lang.SymbolType(sitter.Symbol(i)) == sitter.SymbolTypeRegular
		g.kinds[i] = kind{name, named, named && strings.HasSuffix(name, "comment"), lexemeOf(name, named), shapeOf(name, named)}
	}
}

type copier struct {
	grammar *Grammar
	cursor  *sitter.TreeCursor
	text    []byte
	part    *Embedded
	comment Span // the run of comments seen last
	builder *syntax.Builder
	passed  int32 // where the last passage ends
}

func (c *copier) node(depth int, outer lexeme) (n *Node, comment bool) {
	if depth > maxDepth {
		syntax.Refuse()
	}
	from := c.cursor.CurrentNode()
	k := kind{name: Error, named: true, shape: shape{region: -1}}
	if symbol := int(from.Symbol()); symbol < len(c.grammar.kinds) {
		k = c.grammar.kinds[symbol]
	}
	start, end := c.part.place(from.StartByte()), c.part.place(from.EndByte())
	c.noteLexeme(k.lexeme, outer, start, end)
	if k.comment {
		c.noteComment(start, end)
		return nil, true
	}
	n = &Node{Kind: k.name, Field: c.cursor.CurrentFieldName(), Start: start, End: end, Named: k.named, shape: k.shape}
	if c.adjoins(start) {
		n.Comment = c.comment
	}
	if k.named && c.cursor.GoToFirstChild() {
		for more := true; more; more = c.cursor.GoToNextSibling() {
			if kid, comment := c.node(depth+1, k.lexeme); !comment {
				n.Kids = append(n.Kids, kid)
			}
		}
		c.cursor.GoToParent()
	}
	return n, false
}

// noteComment joins line comments into a run. A comment that trails code
// documents nothing below it.
func (c *copier) noteComment(start, end int32) {
	for end > start && c.text[end-1] == '\n' {
		end--
	}
	i := start
	for i > 0 && (c.text[i-1] == ' ' || c.text[i-1] == '\t') {
		i--
	}
	switch {
	case i > 0 && c.text[i-1] != '\n':
		c.comment = Span{}
	case c.adjoins(start) && !c.isBlock(start) && !c.isBlock(c.comment.Start):
		c.comment.End = end
	default:
		c.comment = Span{start, end}
	}
}

func (c *copier) isBlock(at int32) bool { return int(at)+1 < len(c.text) && c.text[at+1] == '*' }

// adjoins reports whether only white space, with at most one line end, lies
// between the last comment and an offset.
func (c *copier) adjoins(at int32) bool {
	if c.comment.End == 0 || at < c.comment.End {
		return false
	}
	lines := 0
	for _, char := range c.text[c.comment.End:at] {
		if char == '\n' {
			lines++
		}
		if lines > 1 || char > ' ' {
			return false
		}
	}
	return true
}
