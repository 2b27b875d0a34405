package typescript

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

// Rules are how the names of TypeScript and JavaScript resolve.
var Rules = resolve.Rules{
	Modules: func(tree *repo.Tree) resolve.Modules { return moduleFinder{NewModules(tree)} },
	Builtins: "AbortController Array ArrayBuffer BigInt Blob Boolean Buffer Date Error FormData Function Headers Intl JSON " +
		"Map Math Number Object Promise Proxy RangeError Reflect RegExp Request Response Set String Symbol TextDecoder " +
		"TextEncoder TypeError URL URLSearchParams Uint8Array WeakMap WeakSet clearInterval clearTimeout console " +
		"decodeURIComponent document encodeURIComponent fetch globalThis isNaN parseFloat parseInt process " +
		"queueMicrotask require setImmediate setInterval setTimeout structuredClone window",
	Containers: map[string]syntax.Op{
		"Array": syntax.List, "ReadonlyArray": syntax.List, "Set": syntax.List, "ReadonlySet": syntax.List,
		"Iterable": syntax.List, "AsyncIterable": syntax.List, "Record": syntax.Map,
		"Promise": syntax.Await, "PromiseLike": syntax.Await,
		"Partial": syntax.Instance, "Required": syntax.Instance, "Readonly": syntax.Instance,
		"NonNullable": syntax.Instance, "Omit": syntax.Instance, "Pick": syntax.Instance,
	},
	Describes:       describes,
	ResolvesImports: true,
	Dependency:      dependency,
}

func describes(typings string) []string {
	for _, format := range [...]string{"", "m", "c"} {
		if stem, ok := strings.CutSuffix(typings, ".d."+format+"ts"); ok {
			return []string{stem + "." + format + "js", stem + ".jsx"}
		}
	}
	return nil
}

// dependency names a package as code imports it, and not by its typings.
func dependency(pkg, _ string) string {
	if typed, ok := strings.CutPrefix(pkg, "@types/"); ok {
		if scope, name, scoped := strings.Cut(typed, "__"); scoped {
			return "@" + scope + "/" + name
		}
		return typed
	}
	return strings.TrimPrefix(pkg, ".") // "." is no package: the repository itself
}

type moduleFinder struct{ *Modules }

// Place gives no scope: each file is a module of its own.
func (moduleFinder) Place(file, _ string) resolve.Place {
	return resolve.Place{Package: strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/index")}
}

// Find names a dependency by its package, without the path inside it.
func (m moduleFinder) Find(from, specifier string) resolve.Location {
	if file := m.Resolve(from, specifier); file != "" {
		return resolve.Location{File: file}
	}
	if specifier == "" || strings.ContainsAny(specifier[:1], "./#~$") || strings.HasPrefix(specifier, "@/") {
		return resolve.Location{}
	}
	return resolve.Location{External: packageName(specifier)}
}

func packageName(specifier string) string {
	parts := strings.SplitN(specifier, "/", 3)
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}
