package query

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// UnnamedUser says what may use a symbol with no code of the repository naming it, or returns "".
func (v *View) UnnamedUser(s *graph.Symbol) string {
	for _, r := range v.Above(s.Key) {
		if above := v.Symbol(r.To); r.Kind == graph.Overrides && above.External() {
			return "it implements " + above.ID() + ", which dependencies may call"
		}
	}
	switch {
	case v.IsSpecial(s):
		return "the language or a library may call it without naming it"
	case v.IsRegistered(s):
		return "a framework may call it through its decorator or annotation"
	case v.IsHook(s):
		return "a framework may use it by its name or its place"
	}
	return ""
}

type hooks []graph.Key

// IsHook reports whether a symbol is among [graph.Derived.Hooks].
func (v *View) IsHook(s *graph.Symbol) bool {
	all := Kept(v, func(v *View) *hooks {
		keys, err := v.DB.Hooks()
		v.Check(err)
		return (*hooks)(&keys)
	})
	_, found := slices.BinarySearch(*all, s.Key)
	return found
}

// IsSpecial reports whether the language or its library calls a method for whoever
// uses its type, as Python does __len__ and Go does String.
func (v *View) IsSpecial(s *graph.Symbol) bool {
	return s.Kind == graph.KindFunction && isKotlinOperator(s) || s.Kind == graph.KindMethod && (len(s.Name) > 4 && strings.HasPrefix(s.Name, "__") && strings.HasSuffix(s.Name, "__") ||
		isOperator(s) || lexical.Among(s.Name, v.FileOf(s).Lang().Implicit))
}

// isOperator reports whether a method is called by a sign or by the syntax: +, [], operator==, ~File,
// [Symbol.iterator], or one that Kotlin declares as an operator.
func isOperator(s *graph.Symbol) bool {
	name := strings.TrimSpace(strings.TrimPrefix(s.Name, "operator"))
	return name != "" && strings.ContainsAny(name[:1], "+-*/%<>=!&|^~[(") || strings.HasPrefix(s.Name, "operator ") ||
		isKotlinOperator(s)
}

func isKotlinOperator(s *graph.Symbol) bool {
	modifiers, _, ok := strings.Cut(s.Signature, "fun ")
	return ok && lexical.Among("operator", modifiers)
}

// plainDecorators change how a function is called or checked, and hand it to no one.
const plainDecorators = "abstractmethod cache cached_property classmethod contextmanager deprecated Deprecated final inline JvmStatic " +
	"lru_cache must_use Nullable overload override Override property staticmethod SuppressWarnings wraps"

// IsRegistered reports whether only a decorator, such as that of a route, can be what has a function run.
func (v *View) IsRegistered(s *graph.Symbol) bool {
	if s.Flags&graph.Decorated == 0 || !s.Kind.Callable() || v.FileOf(s).Flags&graph.TestFile != 0 || IsTest(s) || len(v.OccurrencesOf(s.Key)) > 0 {
		return false
	}
	for n := s.StartLine; n <= s.Line; n++ {
		line := string(bytes.TrimSpace(v.IndexedText(s.File).Line(n)))
		if rest := strings.TrimLeft(line, "@#["); rest != line {
			name := rest[:strings.IndexAny(rest+" ", "( ]")]
			if !lexical.Among(name[strings.LastIndexByte(name, '.')+1:], plainDecorators) {
				return true
			}
		}
	}
	return false
}
