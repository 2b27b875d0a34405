// Package cst parses with tree-sitter, and copies the tree into Go so that
// walking it costs no call into C.
package cst

import (
	"context"
	"slices"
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
	// Prepare, if set, gets every text, and returns one of the same length without the
	// forms that the grammar takes for something else.
	Prepare func([]byte) []byte
	// Mend, if set, gets a text that did not parse, and returns one of the same
	// length without the forms that are newer than the grammar.
	Mend func([]byte) []byte

	once   sync.Once
	lang   *sitter.Language
	kinds  []kind
	fields []string // by number; the first is ""
}

type kind struct {
	name           string
	named, comment bool
	lexeme
	shape
}

// Error is the kind of a node that the grammar could not parse.
const Error = "ERROR"

var errorKind = kind{name: Error, named: true, shape: shape{region: -1}}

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
	flat := flatten(tree)
	c := copier{grammar: g, rest: flat, text: text, builder: b, part: part}
	c.nodes, c.kids = make([]Node, 0, len(flat)), make([]*Node, 0, len(flat))
	return c.node(lexeme{})
}

func (g *Grammar) load() {
	g.lang = g.Load()
	g.kinds = make([]kind, g.lang.SymbolCount())
	for i := range g.kinds {
		name := g.lang.SymbolName(sitter.Symbol(i))
		named := g.lang.SymbolType(sitter.Symbol(i)) == sitter.SymbolTypeRegular
		g.kinds[i] = kind{name, named, named && strings.HasSuffix(name, "comment"), lexemeOf(name, named), shapeOf(name, named)}
	}
	g.fields = []string{""}
	for name := g.lang.FieldName(1); name != ""; name = g.lang.FieldName(len(g.fields)) {
		g.fields = append(g.fields, name)
	}
}

type copier struct {
	grammar *Grammar
	rest    []flatNode // yet to be copied
	text    []byte
	part    *Embedded
	comment Span // the run of comments seen last
	builder *syntax.Builder
	passed  int32 // where the last passage ends

	nodes   []Node  // with room for all, so that a tree is two allocations
	kids    []*Node // likewise, each node's in a row
	waiting []*Node // the children of the nodes that are being copied
}

// node copies the next node with all below it. A comment gives nil.
func (c *copier) node(outer lexeme) *Node {
	from := c.rest[0]
	c.rest = c.rest[1:]
	if from.depth > maxDepth {
		syntax.Refuse()
	}
	k := &errorKind
	if int(from.symbol) < len(c.grammar.kinds) {
		k = &c.grammar.kinds[from.symbol]
	}
	start, end := c.part.place(uint32(from.start)), c.part.place(uint32(from.end))
	c.noteLexeme(k.lexeme, outer, start, end)
	for (k.comment || !k.named) && c.isBelow(from) {
		c.rest = c.rest[1:]
	}
	if k.comment {
		c.noteComment(start, end)
		return nil
	}
	c.nodes = append(c.nodes, Node{Kind: k.name, Field: c.grammar.fields[from.field], Start: start, End: end, Named: k.named, shape: k.shape})
	n, first := &c.nodes[len(c.nodes)-1], len(c.waiting)
	if c.adjoins(start) {
		n.Comment = c.comment
	}
	for c.isBelow(from) {
		if kid := c.node(k.lexeme); kid != nil {
			c.waiting = append(c.waiting, kid)
		}
	}
	if own := c.waiting[first:]; len(own) > 0 {
		c.kids = append(c.kids, own...)
		n.Kids, c.waiting = slices.Clip(c.kids[len(c.kids)-len(own):]), c.waiting[:first]
	}
	return n
}

// isBelow reports whether the next node lies inside one that came before.
func (c *copier) isBelow(n flatNode) bool { return len(c.rest) > 0 && c.rest[0].depth > n.depth }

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
