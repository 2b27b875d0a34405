package swift

import (
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

// Rules are how Swift's names resolve. All files share one namespace, but each sees its own target best.
var Rules = resolve.Rules{
	Modules: func(*repo.Tree) resolve.Modules { return resolve.InBuilds(target) },
	Steps:   func(shared *resolve.Language) resolve.Steps { return steps{shared} },
	Builtins: "Array Bool Character Collection Data Date Dictionary Double Error Float Int Optional Result Sequence Set " +
		"String Task URL UUID XCTAssert XCTAssertEqual XCTAssertFalse XCTAssertNil XCTAssertNotNil XCTAssertTrue " +
		"abs assert fatalError max min precondition print zip",
	Containers: map[string]syntax.Op{"Array": syntax.List, "Set": syntax.List, "Dictionary": syntax.Map, "Optional": syntax.Instance},
	Accessors: map[string]syntax.Op{
		"first": syntax.Index, "last": syntax.Index, "removeFirst": syntax.Index, "removeLast": syntax.Index, "popLast": syntax.Index,
		"filter": syntax.Same, "sorted": syntax.Same, "reversed": syntax.Same,
	},
	Converts:     true,
	ImplicitSelf: true,
	Overloads:    true,
	Dependency:   func(pkg, _ string) string { return pkg },
}

type steps struct{ *resolve.Language }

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

// target returns the folder of a file's SwiftPM target, if it has one.
func target(file, _ string) []string {
	root, inside, _ := strings.Cut("/"+file, "/Sources/")
	if name, _, ok := strings.Cut(inside, "/"); ok {
		return []string{root + "/" + name}
	}
	return nil
}
