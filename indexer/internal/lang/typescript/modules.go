package typescript

import (
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/codegraph/indexer/internal/repo"
)

// Modules finds the file that an import names, as it would be found once the
// repository was installed and built. It is safe for concurrent use.
type Modules struct {
	tree     *repo.Tree
	configs  map[string][]*tsconfig // by folder, tsconfig.json first
	packages map[string]*npmPackage // by folder
	named    map[string][]*npmPackage
	members  map[string][]string // a workspace's patterns, by its folder
	faults   map[string]error    // of the manifests that do not parse

	catalogs map[string]map[string]map[string]string // pnpm's ranges, by the workspace's folder, the catalog and the package

	aliases map[string][]aliasList  // of each bundler's configuration, by its project's folder
	implied map[string]aliasList    // by a framework, likewise
	nuxt    map[string]*nuxtProject // likewise

	imports sync.Map // the *importList of each file that was asked about
}

// NewModules reads the tree's package.json, tsconfig, workspace and bundler files.
// One that cannot be parsed counts as empty.
func NewModules(tree *repo.Tree) *Modules {
	m := &Modules{
		tree:     tree,
		configs:  map[string][]*tsconfig{},
		packages: map[string]*npmPackage{},
		named:    map[string][]*npmPackage{},
		members:  map[string][]string{},
		faults:   map[string]error{},
		catalogs: map[string]map[string]map[string]string{},
		nuxt:     map[string]*nuxtProject{},
	}
	m.readPackages()
	m.readConfigs()
	m.readAliases()
	return m
}

// Faults says of each manifest and configuration that does not parse why not.
func Faults(tree *repo.Tree) map[string]error { return sharedModules(tree).faults }

func sharedModules(tree *repo.Tree) *Modules {
	return repo.Shared(tree, "typescript modules", NewModules)
}

// Resolve returns the path of the file that specifier names in fromFile, or ""
// if that is not in the repository.
func (m *Modules) Resolve(fromFile, specifier string) string {
	specifier, _, _ = strings.Cut(specifier, "?") // a bundler's query
	if specifier == "" || specifier[0] == '/' {
		return ""
	}
	r := resolution{Modules: m, dir: path.Dir(fromFile), untyped: slices.Contains(scriptExtensions(), path.Ext(fromFile))}
	if isRelative(specifier) {
		target := path.Join(r.dir, specifier)
		if base := path.Base(specifier); base == "." || base == ".." || strings.HasSuffix(specifier, "/") {
			return r.folder(target)
		}
		return r.fileOrFolder(target)
	}
	if found := r.byConfig(specifier); found != "" {
		return found
	}
	if target := m.aliased(fromFile, specifier); target != "" {
		if found := r.fileOrFolder(target); found != "" {
			return found
		}
	}
	if specifier[0] == '#' {
		return r.byImportsField(specifier)
	}
	return r.byPackageName(specifier)
}

// A resolution is one look-up.
type resolution struct {
	*Modules
	dir     string // of the importing file
	untyped bool   // that file is JavaScript, so it means a.js sooner than a.ts or a.d.ts
}

func (r resolution) fileOrFolder(target string) string {
	if found := r.file(target); found != "" {
		return found
	}
	return r.folder(target)
}

func (r resolution) folder(dir string) string {
	if pkg := r.packages[dir]; pkg != nil {
		return r.entry(pkg, ".")
	}
	return r.file(path.Join(dir, "index"))
}

// file finds target with the extension that it has, lacks, or has before it is compiled.
func (r resolution) file(target string) string {
	ext := path.Ext(target)
	stem := strings.TrimSuffix(target, ext)
	var typed, untyped []string
	switch ext {
	case ".js", ".jsx":
		typed, untyped = []string{".ts", ".tsx", ".d.ts"}, []string{ext, ".jsx"}
	case ".mjs":
		typed, untyped = []string{".mts", ".d.mts"}, []string{ext}
	case ".cjs":
		typed, untyped = []string{".cts", ".d.cts"}, []string{ext}
	default:
		if ext != "" && r.tree.File(target) != nil {
			return target
		}
		stem, typed, untyped = target, []string{".ts", ".tsx", ".d.ts"}, scriptExtensions()
	}
	if r.untyped {
		typed, untyped = untyped, typed
	}
	for _, ext := range slices.Concat(typed, untyped, []string{".mts", ".cts", ".json", ".vue"}) {
		if r.tree.File(stem+ext) != nil && (ext != ".json" && ext != ".vue" || stem == target) {
			return stem + ext
		}
	}
	return ""
}

func scriptExtensions() []string { return []string{".js", ".jsx", ".mjs", ".cjs"} }

func isRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// bestMatch looks name up in a table whose keys may hold one "*", as `paths`,
// `exports` and `imports` do. An exact key wins, then the longest prefix.
func bestMatch(table map[string][]string, name string) []string {
	if targets, ok := table[name]; ok {
		return targets
	}
	best, bestStar, matched := "", -1, ""
	for key := range table {
		prefix, suffix, ok := strings.Cut(key, "*")
		if !ok || len(name) < len(key)-1 || !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, suffix) {
			continue
		}
		if len(prefix) > bestStar || len(prefix) == bestStar && len(key) > len(best) {
			best, bestStar, matched = key, len(prefix), name[len(prefix):len(name)-len(suffix)]
		}
	}
	var targets []string
	for _, target := range table[best] {
		targets = append(targets, strings.ReplaceAll(target, "*", matched))
	}
	return targets
}
