package java

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// steps add what Kotlin does differently. Its files and Java's call each other.
type steps struct{ *resolve.Language }

// Expr also evaluates the name of an argument, and a type's in full.
func (s steps) Expr(f *resolve.File, id syntax.ExprID) resolve.Meaning {
	if e := &f.Exprs[id]; e.Op == syntax.Member && f.Exprs[e.X].Op == syntax.Keywords {
		return s.namedArgument(f, e)
	}
	m := s.Language.Expr(f, id)
	if e := &f.Exprs[id]; e.Op == syntax.Member && !m.Found() && !m.Ambiguous {
		return s.inFull(f, e)
	}
	return m
}

// inFull finds a dependency's type that is written with its package, as in org.example.Meter. As in
// an import, capitals tell the two apart. A package of one word could as well be an inherited field.
func (s steps) inFull(f *resolve.File, e *syntax.Expr) resolve.Meaning {
	name := f.NameOf(e)
	if strings.IndexFunc(name, unicode.IsUpper) != 0 || !strings.ContainsFunc(name, unicode.IsLower) {
		return resolve.Meaning{}
	}
	var words []string
	for at := &f.Exprs[f.Head(e.X)]; ; at = &f.Exprs[f.Head(at.X)] {
		if at.Op != syntax.Member && (at.Op != syntax.Name || at.X != 0) || strings.ContainsFunc(f.NameOf(at), unicode.IsUpper) {
			return resolve.Meaning{}
		}
		if words = append(words, f.NameOf(at)); at.Op == syntax.Name {
			if len(words) < 2 || s.Name(resolve.QueryAt(f, at)).Symbol != nil {
				return resolve.Meaning{}
			}
			break
		}
	}
	slices.Reverse(words)
	if pkg := s.Import(f, strings.Join(words, "."), true).Symbol; pkg != nil && pkg.External() {
		return s.ExternalMember(pkg, name)
	}
	return resolve.Meaning{}
}

// namedArgument finds the property that a primary constructor declares by an argument's name,
// in a call of that constructor or of copy. The name of any other parameter is no symbol.
func (s steps) namedArgument(f *resolve.File, e *syntax.Expr) resolve.Meaning {
	call := &f.Exprs[e.X]
	callee := s.Eval(f, call.X)
	class := cmp.Or(callee.Symbol, callee.Value.Symbol)
	switch {
	case call.Y != 0 && !callee.Symbol.HasSource():
		if class = s.Eval(f, call.Y).Value.Symbol; !class.HasSource() || !slices.Contains(class.Labels, f.NameOf(e)) {
			return resolve.Meaning{}
		}
	case class == nil:
		return resolve.Meaning{}
	case class.Kind == graph.KindConstructor && class.HasSource() && strings.HasPrefix(class.Signature, class.Name): // a secondary one's starts with its keyword
		class = class.Holder
	case class.Alias:
		return resolve.Meaning{}
	}
	if !class.HasSource() || !slices.Contains(class.Labels, f.NameOf(e)) {
		return resolve.Meaning{Local: !class.HasSource() || isKotlin(class.File)} // in Java, an annotation's method
	}
	i := slices.IndexFunc(class.Members[f.NameOf(e)], func(m *resolve.Symbol) bool { return m.Kind == graph.KindProperty })
	if i < 0 {
		return resolve.Meaning{}
	}
	return resolve.Meaning{Symbol: class.Members[f.NameOf(e)][i]}
}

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

func isKotlin(f *resolve.File) bool { return f.BareAccessors }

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

// libraryFunctions has the number of inputs of the standard library's functional interfaces, whose first type arguments they are.
var libraryFunctions = map[string]int{
	"Consumer": 1, "Function": 1, "Predicate": 1, "UnaryOperator": 1, "BiConsumer": 2, "BiFunction": 2, "BiPredicate": 2,
}

// Callback also takes an interface with one abstract method for that method, which has no receiver.
func (s steps) Callback(parameter resolve.Value) resolve.Value {
	var inputs []resolve.Value
	switch of := parameter.Symbol; {
	case parameter.Kind != resolve.Instance || of.Alias:
		return s.Language.Callback(parameter)
	case of.Package == "java.util.function":
		inputs = parameter.Args[:min(libraryFunctions[of.Name], len(parameter.Args))]
	case of.Kind == graph.KindInterface:
		members := slices.Concat(slices.Collect(maps.Values(of.Members))...)
		if abstract := slices.DeleteFunc(members, func(m *resolve.Symbol) bool { return m.Flags&graph.Abstract == 0 }); len(abstract) == 1 {
			inputs = resolve.Compose(resolve.Tuple, s.Parameters(abstract[0])...).Given(parameter.Args).Args
		}
	}
	return resolve.Compose(resolve.Function, append([]resolve.Value{{}, {}}, inputs...)...)
}
