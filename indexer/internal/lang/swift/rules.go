package swift

import (
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

// Rules are how Swift's names resolve. All files share one namespace, as those of a module do.
var Rules = resolve.Rules{
	Modules: resolve.ByNamespace,
	Builtins: "Array Bool Character Collection Data Date Dictionary Double Error Float Int Optional Result Sequence Set " +
		"String Task URL UUID XCTAssert XCTAssertEqual XCTAssertFalse XCTAssertNil XCTAssertNotNil XCTAssertTrue " +
		"abs assert fatalError max min precondition print zip",
	Containers:   map[string]syntax.Op{"Array": syntax.List, "Set": syntax.List, "Dictionary": syntax.Map, "Optional": syntax.Instance},
	ImplicitSelf: true,
	Overloads:    true,
	Standard:     resolve.Under("Swift", "Foundation"),
	Dependency:   func(pkg, _ string) string { return pkg },
}
