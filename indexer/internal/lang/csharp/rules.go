package csharp

import (
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Rules are how C#'s names resolve.
var Rules = resolve.Rules{
	Modules: modules,
	Steps:   func(shared *resolve.Language) resolve.Steps { return steps{shared} },
	Builtins: "Action ArgumentException ArgumentNullException Array Console Convert DateTime Dictionary Enum Exception Func " +
		"Guid ICollection IEnumerable IList IReadOnlyList InvalidOperationException List Math String StringBuilder Task " +
		"TimeSpan Type nameof",
	Containers: map[string]syntax.Op{
		"List": syntax.List, "IList": syntax.List, "IEnumerable": syntax.List, "ICollection": syntax.List, "HashSet": syntax.List,
		"IReadOnlyList": syntax.List, "IReadOnlyCollection": syntax.List, "Queue": syntax.List, "Stack": syntax.List,
		"Dictionary": syntax.Map, "IDictionary": syntax.Map, "IReadOnlyDictionary": syntax.Map, "ConcurrentDictionary": syntax.Map,
		"Task": syntax.Await, "ValueTask": syntax.Await,
	},
	Accessors: map[string]syntax.Op{
		"First": syntax.Index, "FirstOrDefault": syntax.Index, "Single": syntax.Index, "Last": syntax.Index,
		"Peek": syntax.Index, "Pop": syntax.Index, "Dequeue": syntax.Index,
		"Where": syntax.Same, "ToList": syntax.Same, "ToArray": syntax.Same, "OrderBy": syntax.Same, "ConfigureAwait": syntax.Same,
	},
	ImplicitSelf:     true,
	NestedNamespaces: true,
	Overloads:        true,
	Root:             "object",
	Subtypes: map[string]string{
		"string": resolve.Final + "String IEnumerable ReadOnlySpan",
		"bool":   resolve.Final + "Boolean",
		"char":   resolve.Final + "int long double",
		"int":    resolve.Final + "long float double decimal uint ulong short byte",
		"double": resolve.Final + "Double float decimal",
	},
	Dependency: resolve.DottedNamespace,
}

type steps struct{ *resolve.Language }

// Name passes over a type with another number of type parameters: in a class Task, Task<int> is the library's.
func (s steps) Name(q resolve.Query) resolve.Meaning {
	if m := s.Language.Name(q); !isOtherType(m.Symbol, q) {
		return m
	}
	if m := s.InWildcards(q.From, q); m.Found() && !isOtherType(m.Symbol, q) {
		return m
	}
	return s.Builtin(q)
}

// isOtherType reports whether a symbol is a type, or a type's constructor, whose type parameters do not suit a name's arguments.
func isOtherType(s *resolve.Symbol, q resolve.Query) bool {
	if s.HasSource() && s.Kind == graph.KindConstructor {
		s = s.Holder
	}
	if !s.HasSource() || !s.Kind.IsType() || q.From.Bindings[q.Site.X].Alias {
		return false
	}
	written := len(q.From.Generics[q.Site.Pos])
	isUnbound := written == 0 && strings.HasPrefix(q.From.Text[q.Site.End:], "<") // as in typeof(Box<>)
	return written != int(s.Arity) && !isUnbound
}

// Fit knows that a lambda suits a delegate, and never a class or an interface.
func (s steps) Fit(arg, to resolve.Value) resolve.Fit {
	if arg.Kind == resolve.Function && to.Symbol.HasSource() && to.Symbol.Kind != graph.KindType {
		return resolve.Misfit
	}
	return s.Language.Fit(arg, to)
}
