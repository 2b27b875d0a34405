package swift

import (
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Rules are how Swift's names resolve. All files share one namespace, but each sees its own target best.
var Rules = resolve.Rules{
	Modules: func(tree *repo.Tree) resolve.Modules {
		return resolve.InBuilds(repo.Shared(tree, "swift targets", findTargets).builds())
	},
	Steps: func(shared *resolve.Language) resolve.Steps { return steps{shared} },
	Builtins: "Array Bool Character Collection Data Date Dictionary Double Error Float Int Optional Result Sequence Set " +
		"String Task URL UUID XCTAssert XCTAssertEqual XCTAssertFalse XCTAssertNil XCTAssertNotNil XCTAssertTrue " +
		"abs assert fatalError max min precondition print type zip",
	Containers: map[string]syntax.Op{"Array": syntax.List, "Set": syntax.List, "Dictionary": syntax.Map, "Optional": syntax.Instance},
	Accessors: map[string]syntax.Op{
		"first": syntax.Index, "last": syntax.Index, "removeFirst": syntax.Index, "removeLast": syntax.Index, "popLast": syntax.Index,
		"filter": syntax.Same, "sorted": syntax.Same, "reversed": syntax.Same,
	},
	Converts:        true,
	ImplicitSelf:    true,
	Overloads:       true,
	ResolvesImports: true,
	NotesMissing:    true,
	StatesOverrides: true,
	Labeled:         true,
	Dependency:      dependency,
}

// dependency gives a module the name that it has on every platform.
func dependency(module, _ string) string {
	switch {
	case module == "Swift" || strings.HasPrefix(module, "_"):
		return resolve.BuiltinPackage
	case strings.HasPrefix(module, "Foundation"):
		return "Foundation"
	}
	return module
}

type steps struct{ *resolve.Language }

// Expr evaluates an argument's label, and takes a call of Self, or of an init that nobody wrote, for one of the type.
func (s steps) Expr(f *resolve.File, id syntax.ExprID) resolve.Meaning {
	e := &f.Exprs[id]
	if e.Op == syntax.Member && f.Exprs[e.X].Op == syntax.Keywords {
		return s.label(f, e)
	}
	m := s.Language.Expr(f, id)
	if e.Op != syntax.Member || m.Settled() || e.Use != graph.UseCall || f.NameOf(e) != "Self" && f.NameOf(e) != "init" {
		return m
	}
	if made := s.Eval(f, e.X).Value.Symbol; made.HasSource() && (made.Kind == graph.KindStruct || f.NameOf(e) == "Self") {
		return resolve.Meaning{Symbol: made, Value: resolve.Value{Kind: resolve.Named, Symbol: made}}
	}
	return m
}

// label finds the stored property that an argument sets, where the compiler writes a struct's initializer.
func (s steps) label(f *resolve.File, e *syntax.Expr) resolve.Meaning {
	site := f.Exprs[e.X].X
	callee := s.Resolve(f, site).Symbol
	switch {
	case callee == nil && f.NameOf(&f.Exprs[site]) == "init":
		return resolve.Meaning{}
	case !callee.HasSource() || callee.Kind != graph.KindStruct || len(s.Constructors(callee, resolve.QueryAt(f, &f.Exprs[site]))) > 0:
		return resolve.Meaning{Local: true}
	}
	for _, member := range callee.Members[f.NameOf(e)] {
		if member.Kind == graph.KindField {
			return resolve.Meaning{Symbol: member}
		}
	}
	return resolve.Meaning{Local: true}
}

// Member gives [T] the extensions of Array, and reads accessors such as first as properties.
func (s steps) Member(x resolve.Value, q resolve.Query) resolve.Meaning {
	if x.Kind == resolve.List && x.Symbol == nil {
		x.Symbol = s.External(resolve.BuiltinPackage, "Array", "")
	}
	m := s.Language.Member(x, q)
	isAccessor := x.IsComposite() && m.Value.Kind == resolve.Function && !m.Symbol.HasSource() && !m.Ambiguous
	if isAccessor && q.Site != nil && !q.IsCall() {
		m.Value = m.Value.Arg(0)
	}
	return m
}
