package swift

import (
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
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
