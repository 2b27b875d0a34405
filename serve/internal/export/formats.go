package export

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"unicode"

	"example.com/codegraph/artifact"
	"example.com/codegraph/serve/internal/render"
)

// Formats holds a writer for each format, by name.
var Formats = map[string]func(io.Writer, *Graph) error{
	"json":    writeJSON,
	"graphml": buffered(writeGraphML),
	"dot":     buffered(writeDOT),
	"mermaid": buffered(writeMermaid),
	"sqlite":  writeSQLite,
}

// buffered leaves the errors of writing to the buffer, which keeps the first.
func buffered(write func(*bufio.Writer, *Graph)) func(io.Writer, *Graph) error {
	return func(w io.Writer, g *Graph) error {
		b := bufio.NewWriter(w)
		write(b, g)
		return b.Flush()
	}
}

// escape gives in another form each character that [render.Clean] keeps from a terminal.
func escape(text string, form func(rune) string) string {
	if render.Clean(text) == text {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if c := string(r); render.Clean(c) == c {
			b.WriteRune(r)
		} else {
			b.WriteString(form(r))
		}
	}
	return b.String()
}

func writeJSON(w io.Writer, g *Graph) error {
	data, err := json.Marshal(g)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, escape(string(data), func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }))
	return err
}

func xmlText(value any) string {
	// XML has no form for most controls below a space. Spelled out, they still tell two ids apart.
	text := escape(fmt.Sprint(value), func(r rune) string {
		if r < ' ' && r != '\n' && r != '\r' {
			return render.Clean(string(r))
		}
		return string(r)
	})
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a builder cannot fail
	return escape(b.String(), func(r rune) string { return fmt.Sprintf("&#x%X;", r) })
}

func writeGraphML(w *bufio.Writer, g *Graph) {
	data := func(pairs ...any) {
		for i := 0; i < len(pairs); i += 2 {
			fmt.Fprintf(w, `<data key="%s">%s</data>`, pairs[i], xmlText(pairs[i+1]))
		}
	}
	fmt.Fprintln(w, artifact.GraphMLStart+"\n"+`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`)
	for _, key := range [][3]string{
		{"name", "node", "string"}, {"kind", "all", "string"}, {"file_path", "node", "string"},
		{"line", "all", "int"}, {"language", "node", "string"}, {"confidence", "edge", "string"},
	} {
		fmt.Fprintf(w, "<key id=%[1]q attr.name=%[1]q for=%q attr.type=%q/>\n", key[0], key[1], key[2])
	}
	fmt.Fprintln(w, `<graph edgedefault="directed">`)
	for _, n := range g.Nodes {
		fmt.Fprintf(w, `<node id="%s">`, xmlText(n.ID))
		data("name", n.Name, "kind", n.Kind, "file_path", n.File, "line", n.Line, "language", n.Language)
		fmt.Fprintln(w, "</node>")
	}
	for _, e := range g.Edges {
		fmt.Fprintf(w, `<edge source="%s" target="%s">`, xmlText(e.From), xmlText(e.To))
		data("kind", e.Kind, "line", e.Line, "confidence", e.Confidence)
		fmt.Fprintln(w, "</edge>")
	}
	fmt.Fprintln(w, "</graph>\n</graphml>")
}

// label is a node's id without its path, unless it has no other part.
func label(n Node) string {
	if _, qualified, ok := strings.Cut(n.ID, n.File+"::"); ok && n.File != "" {
		return render.Clean(qualified)
	}
	return render.Clean(n.ID)
}

func writeDOT(w *bufio.Writer, g *Graph) {
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
	fmt.Fprintln(w, artifact.DOTStart+"\n  rankdir=LR;\n  node [shape=box];")
	for i, n := range g.Nodes {
		fmt.Fprintf(w, "  n%d [label=\"%s\", tooltip=\"%s\"];\n", i, quoted(label(n)), quoted(render.Clean(n.ID)))
	}
	for _, l := range g.links() {
		style := ", style=dashed"
		if l.certain {
			style = ""
		}
		fmt.Fprintf(w, "  n%d -> n%d [label=\"%s\"%s];\n", l.from, l.to, l.label, style)
	}
	fmt.Fprintln(w, "}")
}

// writeMermaid gives every mark as an entity, since a label may hold HTML and Markdown.
func writeMermaid(w *bufio.Writer, g *Graph) {
	fmt.Fprintf(w, "%s\nflowchart LR\n", artifact.MermaidStart)
	for i, n := range g.Nodes {
		var name strings.Builder
		for _, r := range label(n) {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ./-", r) {
				name.WriteRune(r)
			} else {
				fmt.Fprintf(&name, "#%d;", r)
			}
		}
		fmt.Fprintf(w, "  n%d[\"%s\"]\n", i, name.String())
	}
	for _, l := range g.links() {
		arrow := "-.->"
		if l.certain {
			arrow = "-->"
		}
		fmt.Fprintf(w, "  n%d %s|\"%s\"| n%d\n", l.from, arrow, l.label, l.to)
	}
}
