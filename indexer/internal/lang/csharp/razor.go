package csharp

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/markup"
	"example.com/codegraph/internal/language/spelling"
)

// ParseRazor reads the blocks of a Razor file that declare members. They belong to a class that spans
// the file and is named after it. The rest is markup, whose code only the indexer can find.
func ParseRazor(name string, text []byte) *syntax.File {
	w := &walker{ClassWalker: cst.ClassWalker{Walker: cst.Host(text)}}
	w.Walk, w.ScopedExtensions = w.walk, true
	w.NoteTestFile(name)
	var members []*cst.Node
	at, size := 0, len(text)
	for _, part := range append(markup.Split(language.Transitions, w.Text), markup.Part{Span: markup.Span{Start: size, End: size}, Kind: markup.Text}) {
		if at < part.Start {
			w.Passage(spelling.Markup, int32(at), int32(part.Start))
		}
		span := cst.Span{Start: int32(part.Start), End: int32(part.End)}
		if at = part.End; part.Kind == markup.Comment {
			w.Passage(spelling.Comment, span.Start, span.End)
		} else if part.Kind == markup.Script {
			root := parser.Embed(w.Walker, text, cst.Embedded{Span: span, Before: "class C {", After: "\n}"})
			members = append(members, root.Find("class_declaration").Get("body").All()...)
		}
	}
	if class := className(name, len(members) > 0); class != "" {
		id := w.Declare(syntax.Decl{
			Name: class, Kind: graph.KindClass, Flags: graph.Exported, Unwritten: true, Partial: true, End: int32(size), Signature: "<" + class + ">",
		})
		w.InClass(id, func() {
			for _, n := range members {
				w.walk(n)
			}
		})
	}
	return w.Finish()
}

// className returns that of a component. No code can name a view's, so it has one only to hold members.
func className(file string, hasMembers bool) string {
	stem, isComponent := strings.CutSuffix(path.Base(file), ".razor")
	if !hasMembers && (!isComponent || stem == "_Imports") {
		return ""
	}
	return identifier(stem)
}

// identifier makes a name of a file's, as the SDK does.
func identifier(text string) string { return notInName().ReplaceAllString(text, "_") }

var notInName = lazyregexp.New(`[^\pL\pN_]`)
