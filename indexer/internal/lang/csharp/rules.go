package csharp

import (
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

// Fit knows that a lambda suits a delegate, and never a class or an interface.
func (s steps) Fit(arg, to resolve.Value) resolve.Fit {
	if arg.Kind == resolve.Function && to.Symbol.HasSource() && to.Symbol.Kind != graph.KindType {
		return resolve.Misfit
	}
	return s.Language.Fit(arg, to)
}
