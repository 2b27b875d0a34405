// Package dart is Dart and Flutter: their syntax, their rules for names, and
// their indexer.
//
// The parser is a recursive descent that builds no tree. It decides by looking
// ahead, never by going back, and an error spoils no more than its brackets.
package dart

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/language/spelling"
)

type parser struct {
	*syntax.Builder
	cursor
	depth    int
	class    class           // the declaration whose members are being read
	locals   map[string]bool // the names of the present member's variables
	noLambda bool            // "(…) {" and "(…) =>" end the expression instead
	offered  []syntax.ExprID // the parameters of the function literal that comes next
	prefixes map[string]syntax.ExprID
	halves   map[accessor]syntax.DeclID
}

// Parse reads a Dart file.
func Parse(name string, text []byte) *syntax.File {
	p := newParser(name, text)
	p.repeat(p.topLevel)
	return p.Finish()
}

func newParser(name string, text []byte) *parser {
	p := &parser{
		Builder: syntax.NewBuilder(text),
		locals:  map[string]bool{}, prefixes: map[string]syntax.ExprID{}, halves: map[accessor]syntax.DeclID{},
	}
	p.tokens, p.Broken = lex(p.Text)
	p.notePassages()
	p.limit = len(p.tokens)
	p.NoteTestFile(name)
	if lexical.Among(path.Ext(strings.TrimSuffix(name, ".dart")), ".g .freezed .gr .gen .mocks .chopper .mapper .pb .pbenum .pbgrpc .pbjson") {
		p.Flags |= graph.Generated
	}
	p.Exports = map[string][]syntax.ExprID{} // an import is never passed on
	return p
}

// notePassages records the comments, which lie between the tokens, the strings, and the tokens that branch.
func (p *parser) notePassages() {
	var at int32
	for _, t := range p.tokens {
		p.Gap(at, t.pos)
		at = t.end
		switch {
		case t.kind == quoted:
			p.Passage(spelling.Literal, t.pos, t.end)
		case lexical.Among(t.text, "if for while case catch && || ?? ??="):
			p.Branch(t.pos)
		case t.kind == word && lexical.Among(t.text, "as factory get hide late on operator part required set show sync"):
			p.Role(t.pos, syntax.Reserved) // where it is a name instead, it is a site or a declaration
		}
	}
	p.Gap(at, int32(len(p.Text)))
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.Broken = true
	}
}

// repeat reads items up to the limit, and passes over what starts none.
func (p *parser) repeat(item func()) {
	for p.i < p.limit {
		before := p.i
		item()
		if p.i == before {
			p.Broken, p.i = true, p.past(p.i)
		}
	}
}

// maxDepth bounds the parser's recursion. Widget trees stay far below it.
const maxDepth = 600

// nested runs a step that may recur.
func (p *parser) nested(step func()) {
	if p.depth >= maxDepth {
		syntax.Refuse()
	}
	p.depth++
	step()
	p.depth--
}

// within reads items in the brackets that open here, and leaves the brackets.
func (p *parser) within(open string, item func()) {
	if !p.at(open) {
		p.Broken = true
		return
	}
	limit, noLambda, after := p.limit, p.noLambda, p.past(p.i)
	p.limit, p.noLambda = min(p.peek(0).closer, limit), false
	p.i++
	p.nested(func() { p.repeat(item) })
	p.i, p.limit, p.noLambda = after, limit, noLambda
}

// list is [parser.within] for items that commas divide.
func (p *parser) list(open string, item func()) {
	p.within(open, func() {
		item()
		if p.i < p.limit {
			p.expect(",")
		}
	})
}

// term records what read reads as a term. If the span is that of another, it is the outer.
func (p *parser) term(kind syntax.TermKind, start int32, read func()) {
	at := len(p.Terms)
	p.Terms = append(p.Terms, syntax.Term{Kind: kind, Start: start})
	read()
	p.Terms[at].End = max(start, p.end())
}

// part reads an expression that is a part of a term: of a pair, if it has a name.
func (p *parser) part(name token) (value syntax.ExprID) {
	read := func() { p.term(syntax.Plain, p.peek(0).pos, func() { value = p.expression() }) }
	if name.text == "" {
		p.scoped(read)
	} else {
		p.term(syntax.Pair, name.pos, func() { p.scoped(read) })
	}
	return value
}

func (p *parser) scoped(read func()) {
	p.Open(syntax.BlockScope)
	read()
	p.Close()
}

// identifier takes a name. If there is none, it returns an empty token.
func (p *parser) identifier() token {
	if p.isName(p.i) {
		return p.next()
	}
	p.Broken = true
	return token{pos: p.end(), end: p.end()}
}

func (p *parser) name(t token) syntax.ExprID { return p.Name(t.pos, t.end) }

func (p *parser) member(of syntax.ExprID, t token) syntax.ExprID {
	return p.Site(syntax.Member, of, t.pos, t.end)
}

// bind declares a variable or a parameter.
func (p *parser) bind(name token, value syntax.ExprID) {
	p.locals[name.text] = true
	p.Bind(name.text, syntax.Binding{Value: value, Pos: name.pos, From: name.end, Space: syntax.ValueSpace})
}
