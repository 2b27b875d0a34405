// Package markdown reads a document's headings as sections, and its code spans
// and links as what may be mentions.
package markdown

import (
	"bytes"
	"net/url"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

type walker struct {
	*syntax.Builder
	source []byte
	open   [7]syntax.DeclID // the sections that have not ended, by level
	read   int              // where the last piece of text ended
}

// Parse reads a Markdown file.
func Parse(_ string, source []byte) *syntax.File {
	w := &walker{Builder: syntax.NewBuilder(source), source: withoutFrontMatter(source)}
	w.Spend(rescanned(source))
	root := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	).Parse(text.NewReader(w.source))
	_ = ast.Walk(root, w.visit) // visit never fails
	w.closeSections(1, len(source))
	return w.Finish()
}

// rescanned estimates the steps that goldmark takes beyond one pass: it may read a
// line again for each quote or list that opens on it, and for each link.
func rescanned(source []byte) (steps int) {
	const bytesPerStep = 8
	for line := range bytes.Lines(source) {
		marks := line[:len(line)-len(bytes.TrimLeft(line, "> \t-+*.)0123456789"))]
		opened := bytes.Count(marks, []byte(">"))
		for mark := range bytes.FieldsSeq(marks) {
			if last := mark[len(mark)-1]; last < '0' || last > '9' { // a bare number opens no list
				opened++
			}
		}
		steps += (opened + bytes.Count(line, []byte("]("))) * len(line) / bytesPerStep
	}
	return steps
}

// withoutFrontMatter blanks a leading YAML block, whose last line would make a heading.
func withoutFrontMatter(source []byte) []byte {
	end := bytes.Index(source, []byte("\n---\n"))
	if !bytes.HasPrefix(source, []byte("---\n")) || end < 0 {
		return source
	}
	end += len("\n---")
	return append(bytes.Repeat([]byte{'\n'}, end), source[end:]...)
}

func (w *walker) visit(n ast.Node, entering bool) (ast.WalkStatus, error) {
	switch n := n.(type) {
	case *ast.Heading:
		if entering && n.Lines().Len() > 0 {
			w.heading(n)
		}
	case *ast.Text:
		w.read = n.Segment.Stop
	case *ast.CodeSpan:
		if span, ok := n.FirstChild().(*ast.Text); entering && ok && n.ChildCount() == 1 {
			w.codeSpan(span.Segment)
		}
	case *ast.Link:
		if !entering {
			w.link(n.Destination)
		}
	}
	return ast.WalkContinue, nil
}

func (w *walker) heading(n *ast.Heading) {
	title := n.Lines().At(0)
	start := bytes.LastIndexByte(w.source[:title.Start], '\n') + 1
	w.closeSections(n.Level, start)
	var name strings.Builder
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if piece, ok := n.(*ast.Text); ok && entering {
			name.Write(piece.Segment.Value(w.source))
		}
		return ast.WalkContinue, nil
	})
	d := syntax.Decl{Kind: graph.KindSection, Name: strings.TrimSpace(name.String()), Pos: int32(title.Start), Start: int32(start)}
	if d.Name == "" {
		return
	}
	d.Qualified, d.Signature = d.Name, strings.Repeat("#", n.Level)+" "+d.Name
	for _, outer := range w.open {
		d.Parent = max(d.Parent, outer)
	}
	w.open[n.Level] = w.Declare(d)
}

func (w *walker) closeSections(level, at int) {
	end := int32(len(bytes.TrimRight(w.source[:at], " \n")))
	for ; level < len(w.open); level++ {
		if id := w.open[level]; id != 0 {
			w.Decl(id).End, w.open[level] = max(end, w.Decl(id).Pos+1), 0
		}
	}
}

// codeSpan takes a name or a path, also with arguments after it.
func (w *walker) codeSpan(span text.Segment) {
	code := w.Text[span.Start:span.Stop]
	if i := strings.IndexByte(code, '('); i > 0 && strings.HasSuffix(code, ")") {
		code = code[:i]
	}
	if len(code) > 1 && !strings.ContainsFunc(code, unicode.IsSpace) {
		w.Mentions = append(w.Mentions, syntax.Mention{Text: code, Pos: int32(span.Start)})
	}
}

// link stands at its destination if that is written inline, else at its text's end.
func (w *walker) link(destination []byte) {
	target, err := url.Parse(string(destination))
	if err != nil || target.Scheme != "" || target.Host != "" || target.Path == "" {
		return
	}
	const nearby = 8
	at := max(w.read-1, 0)
	if i := bytes.Index(w.source[at:min(at+nearby+len(destination), len(w.source))], destination); i >= 0 {
		at += i
	}
	w.Mentions = append(w.Mentions, syntax.Mention{Text: target.Path, Pos: int32(at), Link: true})
}
