package clang

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

// Rules are how the names of all three languages resolve.
var Rules = resolve.Rules{
	Modules: func(tree *repo.Tree) resolve.Modules { return newHeaders(tree) },
	Steps:   newSteps,
	Containers: map[string]syntax.Op{
		"unique_ptr": syntax.Instance, "shared_ptr": syntax.Instance, "optional": syntax.Instance, "id": syntax.Instance,
		"vector": syntax.List, "deque": syntax.List, "list": syntax.List, "set": syntax.List, "array": syntax.List, "span": syntax.List,
		"unordered_set": syntax.List, "queue": syntax.List, "stack": syntax.List, "NSArray": syntax.List, "NSMutableArray": syntax.List,
		"map": syntax.Map, "unordered_map": syntax.Map,
	},
	Accessors:        map[string]syntax.Op{"at": syntax.Index, "front": syntax.Index, "back": syntax.Index, "top": syntax.Index},
	ImplicitSelf:     true,
	NestedNamespaces: true,
	Overloads:        true,
	Converts:         true,
	Dependency: func(pkg, namespace string) string {
		if pkg != systemPackage {
			return ""
		}
		outer, _, _ := strings.Cut(namespace, "/")
		return cmp.Or(outer, systemPackage)
	},
}

// systemPackage is the bridge's package for what is declared outside the repository.
const systemPackage = "system"
