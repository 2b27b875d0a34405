package phrase

import (
	"strings"

	"example.com/codegraph/internal/graph"
)

// Hole stands in a text for a part that is known only when the program runs.
const Hole = "\x00"

// Text returns the string that an expression spells, through constants,
// concatenation, templates and format calls. No expression spells "".
func (e Expr) Text() string {
	steps := 64 // ends a cycle, and constants that double at each step
	return e.text(&steps)
}

func (e Expr) text(steps *int) string {
	if e = e.Bare(); e.Empty() {
		return ""
	}
	if *steps--; *steps < 0 || e.has("?", "|", "if", "or") {
		return Hole
	}
	if parts := e.split("+"); len(parts) > 1 {
		var sum strings.Builder
		for _, part := range parts {
			sum.WriteString(part.text(steps))
		}
		return sum.String()
	}
	if parts := e.split("%"); len(parts) == 2 {
		return format(parts[0].text(steps), nil, steps)
	}
	if c, ok := e.Call(); ok {
		switch {
		case c.Is("Sprintf") && len(c.Positional()) > 0:
			return format(c.Arg(0).text(steps), c.Positional()[1:], steps)
		case c.Is("format"):
			return fill(c.Receiver().text(steps), "{", func(string) string { return Hole })
		}
		return Hole
	}
	if t := e.last(); t.kind == quoted {
		return fill(t.text, t.opener, func(name string) string { return e.Last().local(name).constant(steps) })
	}
	return e.Binding().constant(steps)
}

// constant returns the text that a binding was given, unless that is a mere default.
func (e Expr) constant(steps *int) string {
	list, _ := e.Parameter()
	value := e.Assigned()
	if s := e.Declares(); value.Empty() || !list.Empty() || s != nil && s.Kind == graph.KindProperty {
		return Hole
	}
	return value.text(steps)
}

// fill replaces each expression in a template.
func fill(template, opener string, value func(string) string) string {
	var b strings.Builder
	for opener != "" {
		before, rest, found := strings.Cut(template, opener)
		end := closing("${"+rest+"\n", 2, "}", "${", false) - 2
		if !found || end < 0 {
			break
		}
		b.WriteString(before + value(strings.TrimSpace(rest[:end])))
		template = rest[end+1:]
	}
	return b.String() + template
}

// format replaces each verb, such as %s, with the next argument.
func format(template string, args []Expr, steps *int) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(template, "%")
		if rest = strings.TrimLeft(rest, "0123456789.+-#"); !found || rest == "" {
			return b.String() + before
		}
		value := Hole
		if rest[0] == '%' {
			value = "%"
		} else if len(args) > 0 {
			value, args = args[0].text(steps), args[1:]
		}
		b.WriteString(before + value)
		template = rest[1:]
	}
}

// Embedded returns the expressions in the file's templates, each at its string's position.
func (f *File) Embedded() (all []Expr) {
	for _, t := range f.tokens {
		if t.opener == "" {
			continue
		}
		fill(t.text, t.opener, func(source string) string {
			inner := &File{File: f.File, Symbols: f.Symbols, reader: f.reader, tokens: lex(source, f.Language)}
			for i := range inner.tokens {
				inner.tokens[i].line, inner.tokens[i].col = t.line, t.col
			}
			all = append(all, inner.All())
			return ""
		})
	}
	return all
}
