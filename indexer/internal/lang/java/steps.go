package java

import (
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// steps add what Kotlin does differently. Its files and Java's call each other.
type steps struct{ *resolve.Language }

// Select also finds the Kotlin property that Java calls as a getter or a setter, and
// the Java getter that Kotlin reads as a property.
func (s steps) Select(x resolve.Value, q resolve.Query) resolve.Meaning {
	member := s.Member(x, q)
	if member.Symbol.HasSource() || member.Ambiguous || !x.Symbol.HasSource() || q.Space != syntax.ValueSpace {
		return member
	}
	m := s.Member(x, resolve.Query{From: q.From, Name: accessor(q.Name, q.IsCall()), Space: q.Space})
	switch {
	case !m.Symbol.HasSource() || isKotlin(m.Symbol.File) == isKotlin(q.From):
		return member // within one language, a member has one name
	case q.IsCall() && m.Symbol.Kind == graph.KindProperty:
		m.Value = resolve.Compose(resolve.Function, m.Value)
	case !q.IsCall() && m.Symbol.Kind.Callable() && q.Site.Use != graph.UseWrite:
		m.Value = s.Result(m.Value)
	default:
		return member
	}
	return m
}

func isKotlin(f *resolve.File) bool { return f.ScopedExtensions }

// accessor pairs Kotlin's property size with Java's getSize and setSize.
func accessor(name string, called bool) string {
	switch {
	case !called:
		return "get" + strings.ToUpper(name[:1]) + name[1:]
	case len(name) > 3 && (strings.HasPrefix(name, "get") || strings.HasPrefix(name, "set")):
		return strings.ToLower(name[3:4]) + name[4:]
	}
	return ""
}

// CanCall holds for an object only if it has a method named invoke.
func (s steps) CanCall(v resolve.Value, from *resolve.File) bool {
	if !s.IsObject(v) {
		return true
	}
	invoke := s.Member(v, resolve.Query{From: from, Name: "invoke"})
	return invoke.Ambiguous || invoke.Symbol.HasSource()
}
