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
	Builtins: "Array Bool Character Collection Data Date Dictionary Double Error Float Int Optional Result Sequence Set " +
		"String Task URL UUID XCTAssert XCTAssertEqual XCTAssertFalse XCTAssertNil XCTAssertNotNil XCTAssertTrue " +
		"abs assert fatalError max min precondition print zip",
	Containers: map[string]syntax.Op{"Array": syntax.List, "Set": syntax.List, "Dictionary": syntax.Map, "Optional": syntax.Instance},
	Accessors: map[string]syntax.Op{
		"first": syntax.Index, "last": syntax.Index, "removeFirst": syntax.Index, "removeLast": syntax.Index, "popLast": syntax.Index,
		"filter": syntax.Same, "sorted": syntax.Same, "reversed": syntax.Same,
	},
	AccessorProperties: true,
	Converts:           true,
	Array:              "Array",
	ImplicitSelf:       true,
	Overloads:          true,
	Standard:           resolve.Under("Swift", "Foundation"),
	Dependency:         func(pkg, _ string) string { return pkg },
}

// target returns the folder of a file's SwiftPM target, if it has one.
func target(file, _ string) []string {
	root, inside, _ := strings.Cut("/"+file, "/Sources/")
	if name, _, ok := strings.Cut(inside, "/"); ok {
		return []string{root + "/" + name}
	}
	return nil
}
