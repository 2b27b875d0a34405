package values

import (
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
)

// Hole stands in a text for a part that is known only when the program runs.
const Hole = urlpath.Hole

// Text returns the string that a value spells, through constants, sums, templates
// and format calls. With base = "/v1", both base + "/users/" + id and
// f"{base}/users/{id}" spell "/v1/users/" and a [Hole]. No value spells "".
func (v *Value) Text() string { return v.TextWith(nil) }

// A Speller gives the text of the values that it knows more of. It is handed the way to spell others.
type Speller func(v *Value, text func(*Value) string) (spelled string, known bool)

// TextWith is [Value.Text], but asks a speller first at each step.
func (v *Value) TextWith(first Speller) string { return v.text(&reading{128, first}) }

type reading struct {
	steps int // ends a cycle, and constants that double at each step
	first Speller
}

func (v *Value) text(r *reading) string {
	r.steps--
	if v != nil && r.steps >= 0 && r.first != nil {
		if spelled, known := r.first(v, func(part *Value) string { return part.text(r) }); known {
			return spelled
		}
	}
	switch {
	case v == nil:
		return ""
	case r.steps < 0:
	case v.Kind == syntax.String && symbol().MatchString(v.source()):
		return v.source()[1:]
	case v.Kind == syntax.String:
		return v.unquote(r)
	case v.Kind == syntax.Sum:
		var sum strings.Builder
		for _, part := range v.Parts() {
			sum.WriteString(part.text(r))
		}
		return sum.String()
	case v.Kind == syntax.Format && len(v.parts) > 0:
		return format(v.Parts()[0].text(r), nil, r)
	case v.Is("Sprintf sprintf") && v.Arg(0) != nil:
		return format(v.Arg(0).text(r), v.Positional()[1:], r)
	case v.Is("nameof") && v.Arg(0).Name() != "":
		return v.Arg(0).Name()
	case v.Is("format") && v.Receiver().Name() != "":
		return withoutFields(v.Receiver().text(r))
	case v.Is("format") && v.Literal() != nil:
		return withoutFields(v.Literal().text(r))
	case !v.IsCall():
		if x := v.Variable(); x.Assigned() != nil && (x.Symbol == nil || x.Symbol.Kind != graph.KindProperty) {
			return x.Assigned().text(r)
		}
	}
	return Hole
}

// Literal returns the string that a method is called on, or nil.
func (v *Value) Literal() *Value {
	if v.Receiver() != nil && len(v.parent.parts) > 0 && v.parent.parts[0].Has(syntax.String) {
		return v.parent.parts[0]
	}
	return nil
}

// unquote returns what stands between a string's quotes, with the text of each interpolation.
func (v *Value) unquote(r *reading) string {
	source := v.source()
	prefix := source[:len(source)-len(strings.TrimLeft(source, "rbfuRBFU$@"))]
	quote := source[len(prefix):min(len(prefix)+1, len(source))]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(source[len(prefix):], triple) {
		quote = triple
	}
	at, end := v.Start+int32(len(prefix)+len(quote)), v.End-int32(len(quote))
	if at > end || !strings.ContainsAny(quote, "\"'`") { // such as a regular expression
		return Hole
	}
	var b strings.Builder
	for _, part := range v.parts {
		if at <= part.Start && part.End <= end {
			b.WriteString(v.File.parsed.Text[at:part.Start] + part.bare().text(r))
			at = part.End
		}
	}
	b.WriteString(v.File.parsed.Text[at:end])
	if strings.ContainsAny(prefix, "fF$") {
		return strings.NewReplacer("{{", "{", "}}", "}").Replace(b.String())
	}
	return b.String()
}

// symbol matches Ruby's :name.
var symbol = lazyregexp.New(`^:\w+$`)

var field = lazyregexp.New(`\{[^}]*\}`)

// withoutFields replaces each {field} with a hole.
func withoutFields(template string) string { return field().ReplaceAllLiteralString(template, Hole) }

// format replaces each verb, such as %s, with the next argument.
func format(template string, args []*Value, r *reading) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(template, "%")
		rest = strings.TrimLeft(rest, "0123456789.+-#")
		if !found || rest == "" {
			return b.String() + before
		}
		value := Hole
		if rest[0] == '%' {
			value = "%"
		} else if len(args) > 0 {
			value, args = args[0].text(r), args[1:]
		}
		b.WriteString(before + value)
		template = rest[1:]
	}
}
