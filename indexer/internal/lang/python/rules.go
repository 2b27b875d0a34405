package python

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

// Rules are how Python's names resolve.
var Rules = resolve.Rules{
	Modules:    func(tree *repo.Tree) resolve.Modules { return &moduleFinder{modules: sharedModules(tree)} },
	Steps:      func(shared *resolve.Language) resolve.Steps { return &steps{Language: shared} },
	ReadsCalls: true,
	Builtins: "AssertionError AttributeError Exception ImportError IndexError KeyError NotImplementedError OSError " +
		"RuntimeError StopIteration TypeError ValueError abs all any bool bytearray bytes callable chr classmethod " +
		"compile delattr dict dir divmod enumerate eval exec filter float format frozenset getattr globals hasattr hash " +
		"hex id input int isinstance issubclass iter len list locals map max min next object open ord pow print property " +
		"range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip",
	Containers: map[string]syntax.Op{
		"list": syntax.List, "List": syntax.List, "set": syntax.List, "Set": syntax.List, "frozenset": syntax.List,
		"Sequence": syntax.List, "Iterable": syntax.List, "Iterator": syntax.List, "Generator": syntax.List,
		"Collection": syntax.List, "deque": syntax.List, "AsyncIterator": syntax.List,
		"AsyncGenerator": syntax.List, "AsyncIterable": syntax.List,
		"dict": syntax.Map, "Dict": syntax.Map, "Mapping": syntax.Map, "MutableMapping": syntax.Map, "defaultdict": syntax.Map,
		"Awaitable": syntax.Await,
		"Optional":  syntax.Instance, "Final": syntax.Instance, "ClassVar": syntax.Instance, "Annotated": syntax.Instance,
	},
	ResolvesImports: true,
	GuessesKeywords: true,
	SharedFields:    true,
	BundlesStubs:    true,
	FirstOfUnion:    true,
	Describes:       describes,
	Dependency:      dependency,
}

// dependency names none for a symbol without a package, which is the repository's own.
func dependency(pkg, namespace string) string {
	if pkg == "" {
		return ""
	}
	return cmp.Or(namespace, pkg)
}

func describes(stub string) []string {
	if stem, ok := strings.CutSuffix(stub, ".pyi"); ok {
		return []string{stem + ".py"}
	}
	return nil
}

type moduleFinder struct {
	*modules
	offers map[string][]string // on first use
}

// Place gives no scope: each file is a module of its own.
func (m *moduleFinder) Place(file, _ string) resolve.Place {
	return resolve.Place{Package: m.Name(file)}
}

// Find takes any absolute name that is not in the repository for a dependency's.
func (m *moduleFinder) Find(from, dotted string) resolve.Location {
	switch found := m.Resolve(from, dotted); {
	case isNamespace(found):
		return resolve.Location{Folder: true}
	case found != "":
		return resolve.Location{File: found}
	}
	if top, _, _ := strings.Cut(dotted, "."); top == "" || top != dotted && m.Resolve(from, top) != "" {
		return resolve.Location{}
	}
	return resolve.Location{External: dotted}
}
