package routes

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph/urlpath"
)

// A baseReader collects what the start of a URL goes by, which may tell whose service it leads to: the names of
// its variables and settings, its environment key, and the URL that stands in when that is not set.
type baseReader struct {
	urlReader
	words []string
	seen  map[*values.Value]bool
}

// baseOf returns those words for a request, or "" if its URL starts at a path.
func (m *matcher) baseOf(r request, s sending) string {
	if r.rule.inProcess {
		return ""
	}
	b := &baseReader{urlReader: urlReader{finder: m.finder, calls: s.calls}, seen: map[*values.Value]bool{}}
	b.read(r.client.base)
	if r.client.base == nil && !strings.HasPrefix(s.url, "/") {
		b.read(r.url())
	}
	slices.Sort(b.words)
	return urlpath.Shown(strings.Join(slices.Compact(b.words), " "))
}

func (b *baseReader) read(v *values.Value) {
	const most = 64
	if v == nil || b.seen[v] || len(b.seen) == most {
		return
	}
	b.seen[v] = true
	switch {
	case isCompound(v):
		for _, name := range v.File.NamesIn(v.Start, v.End) {
			b.read(name)
		}
		for _, part := range v.Parts() {
			b.read(part)
		}
	case v.Name() == "" || v.Is("Sprintf sprintf format"):
		b.readText(v)
	default:
		b.readName(v)
	}
}

// isCompound is true for such as env.URL ?? "http://localhost" and environ["URL"].
func isCompound(v *values.Value) bool {
	return v.Has(syntax.Computed) || v.Has(syntax.Plain) && v.Name() == ""
}

// readText reads a string, a sum or a template, up to where its path begins.
func (b *baseReader) readText(v *values.Value) {
	var names []*values.Value
	text := v.TextWith(func(part *values.Value, _ func(*values.Value) string) (string, bool) {
		if part == v || part.Name() == "" && !isCompound(part) {
			return "", false
		}
		names = append(names, part)
		return values.Hole, true
	})
	start, _, _ := strings.Cut(strings.Replace(text, "://", "", 1), "/")
	if v.Is("format") { // its template may be the receiver, or the first argument
		names = slices.DeleteFunc(v.Positional(), func(arg *values.Value) bool { return arg.Has(syntax.String) })
	}
	for _, name := range names[:min(strings.Count(start, values.Hole), len(names))] {
		b.read(name)
	}
	if len(names) == 0 && strings.Trim(start, values.Hole) != "" && (strings.Contains(text, "://") || !strings.Contains(text, "/")) {
		b.words = append(b.words, strings.Fields(text)...)
	}
}

func (b *baseReader) readName(v *values.Value) {
	x := v.Variable()
	if path, _ := urlpath.WithoutHost(b.text(v)); plainSegments(path) == 0 { // else its name is that of a resource
		for part := v; part.Name() != ""; part = part.Receiver() {
			b.words = append(b.words, part.Name())
		}
		if x.Symbol != nil {
			b.words = append(b.words, x.Symbol.Qualified)
		}
	}
	b.read(x.Value())
	if x.IsParameter() {
		b.read(x.Default())
		if given, _ := x.Passed(); len(given) == 1 {
			b.read(given[0])
		}
	}
	if s := v.Symbol(); v.IsCall() && s != nil && !s.External() && s.Kind.Callable() {
		for _, result := range b.Results(s) {
			b.read(result)
		}
	}
	for _, arg := range v.Positional() {
		b.read(arg)
	}
	if v.IsCall() { // as in env::var("URL").unwrap()
		b.read(v.Receiver())
	}
}
