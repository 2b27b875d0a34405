package golang

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/language"
)

// A shape is a type with its names resolved and its aliases spelled out.
type shape struct {
	text   string
	symbol *resolve.Symbol
	param  *resolve.Symbol // the type whose parameter, named text, this is
	kids   []*shape
	opaque bool // symbol is a dependency's, and so may be an alias
}

// A matcher compares shapes. A type parameter matches any type, but the same one
// throughout: Swap(T) T matches Swap(int) int, and not Swap(int) string.
type matcher struct {
	*resolve.Hierarchy
	shapes map[*resolve.Symbol]*shape
	bound  [][2]*shape
	unseen []*resolve.Symbol // the dependencies' types on which a match depends: as aliases, or for their methods
}

func (m *matcher) shapeOf(s *resolve.Symbol) *shape {
	if m.shapes[s] == nil {
		m.shapes[s] = &shape{symbol: s} // so that a cycle ends here
		if len(s.Shape) > 0 {
			m.shapes[s], _ = m.read(s, s.Shape)
		}
	}
	return m.shapes[s]
}

// read builds the first shape of a list in prefix order, and returns the rest.
func (m *matcher) read(of *resolve.Symbol, nodes []syntax.Shape) (*shape, []syntax.Shape) {
	node, rest := nodes[0], nodes[1:]
	s := &shape{text: node.Text}
	for range node.Kids {
		var kid *shape
		kid, rest = m.read(of, rest)
		s.kids = append(s.kids, kid)
	}
	if node.Ref == 0 {
		return s, rest
	}
	switch meant := m.Eval(of.File, node.Ref); {
	case meant.Value.Kind == resolve.Param:
		s.param = of.Holder
	case meant.Symbol != nil && meant.Symbol.Alias && len(s.kids) == 0:
		s = m.shapeOf(meant.Symbol)
	case meant.Symbol != nil:
		s.symbol, s.text = unaliasForeign(m.Program, meant.Symbol), ""
		s.opaque = s.symbol.File == nil && !language.OfPath(of.File.Path).IsStandard(s.symbol.Package)
	}
	return s, rest
}

func (m *matcher) match(a, b *shape) bool {
	if a.param == nil && b.param != nil {
		a, b = b, a
	}
	if a.param == nil {
		return sameShape(a, b, m.match) || a.symbol != b.symbol && (m.mayAlias(a, b) || m.mayAlias(b, a))
	}
	for _, pair := range m.bound {
		if pair[0].param == a.param && pair[0].text == a.text {
			return b.param != nil || identical(pair[1], b)
		}
	}
	m.bound = append(m.bound, [2]*shape{a, b})
	return true
}

// mayAlias reports whether a could be another name for b, and notes it. No dependency
// names a type of the repository.
func (m *matcher) mayAlias(a, b *shape) bool {
	if !a.opaque || b.isOwn() {
		return false
	}
	m.unseen = append(m.unseen, a.symbol)
	if b.opaque {
		m.unseen = append(m.unseen, b.symbol)
	}
	return true
}

func (s *shape) isOwn() bool {
	return s.symbol != nil && !s.symbol.External() || slices.ContainsFunc(s.kids, (*shape).isOwn)
}

// aliases maps the well-known aliases of dependencies to their types, each as package and name.
var aliases = map[[2]string][2]string{ // the standard library's are those of $GOROOT/api
	{"os", "DirEntry"}:                         {"io/fs", "DirEntry"},
	{"os", "FileInfo"}:                         {"io/fs", "FileInfo"},
	{"os", "FileMode"}:                         {"io/fs", "FileMode"},
	{"os", "PathError"}:                        {"io/fs", "PathError"},
	{"html/template", "FuncMap"}:               {"text/template", "FuncMap"},
	{"debug/buildinfo", "BuildInfo"}:           {"runtime/debug", "BuildInfo"},
	{"golang.org/x/net/context", "Context"}:    {"context", "Context"},
	{"golang.org/x/net/context", "CancelFunc"}: {"context", "CancelFunc"},
}

func unaliasForeign(p *resolve.Program, s *resolve.Symbol) *resolve.Symbol {
	if to, ok := aliases[[2]string{s.Package, s.Qualified}]; ok {
		return p.External(to[0], to[1], "")
	}
	return s
}

func identical(a, b *shape) bool { return sameShape(a, b, identical) }

func sameShape(a, b *shape, same func(a, b *shape) bool) bool {
	return a.text == b.text && a.symbol == b.symbol && slices.EqualFunc(a.kids, b.kids, same)
}

// Shape spells a method's signature with the import path of each named type.
func (s steps) Shape(method *resolve.Symbol) string {
	m := matcher{Hierarchy: &resolve.Hierarchy{Program: s.Program}, shapes: map[*resolve.Symbol]*shape{}}
	var text strings.Builder
	m.shapeOf(method).spell(&text)
	return text.String()
}

// longestShape bounds the spelling of aliases, which can double with each one.
const longestShape = 1 << 12

func (s *shape) spell(to *strings.Builder) {
	switch {
	case to.Len() > longestShape:
		return
	case s.param != nil:
		to.WriteString("?")
	case s.symbol == nil:
		to.WriteString(s.text)
	case s.symbol.External():
		to.WriteString(s.symbol.Package + "." + s.symbol.Qualified)
	default:
		to.WriteString(s.symbol.File.Place.Package + "." + s.symbol.Qualified)
	}
	to.WriteString("(")
	for _, kid := range s.kids {
		kid.spell(to)
	}
	to.WriteString(")")
}
