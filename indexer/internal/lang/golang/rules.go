package golang

import (
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
)

// Rules are how Go's names resolve.
var Rules = resolve.Rules{
	Modules: func(tree *repo.Tree) resolve.Modules { return newPackages(tree) },
	Steps:   newSteps,
	Builtins: "any append bool byte cap clear close comparable complex complex128 complex64 copy delete false float32 " +
		"float64 imag int int16 int32 int64 int8 iota len make max min new nil panic print println real recover rune " +
		"string true uint uint16 uint32 uint64 uint8 uintptr",
	Dependency: func(_, namespace string) string { return namespace },
}

type steps struct {
	*resolve.Language
	prelude *resolve.File
}

func newSteps(shared *resolve.Language) resolve.Steps {
	const prelude = "package builtin\n\ntype error interface{ Error() string }\n"
	return steps{shared, shared.DeclareBuiltins(Parse("builtin.go", []byte(prelude)))}
}

// IsCall is false for a type: T(x) converts a value, and constructs none.
func (steps) IsCall(target *resolve.Symbol) bool { return !target.Kind.IsType() }

// Inherited finds an embedded field by its type's name, else the member that is
// promoted through the fewest embeddings.
func (s steps) Inherited(x resolve.Value, q resolve.Query) resolve.Meaning {
	var best resolve.Meaning
	for _, base := range s.Bases(x.Symbol) {
		if base.Symbol != nil && base.Symbol.Name == q.Name {
			return resolve.Meaning{Symbol: base.Symbol, Value: base.Given(x.Args)}
		}
		m := s.InBase(base.Given(x.Args), q)
		if m.Ambiguous && best.Symbol == nil {
			return m
		}
		if m.Symbol != nil && (best.Symbol == nil || m.Depth < best.Depth || s.Inherits(m.Symbol.Holder, best.Symbol.Holder)) {
			best = m
		}
	}
	return best
}
