package lang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/codegraph/indexer/internal/lang/golang"
	"example.com/codegraph/indexer/internal/lang/java"
	"example.com/codegraph/indexer/internal/lang/python"
	"example.com/codegraph/indexer/internal/lang/rust"
	"example.com/codegraph/indexer/internal/lang/typescript"
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/versions"
	"example.com/codegraph/internal/language/lexical"
)

// An ecosystem has a reader of its manifests, which also gets the sources that others could import. It may
// return its lists in any order, and with whatever the manifests say.
type ecosystem struct {
	name      graph.Ecosystem
	manifests string // as globs
	read      func(tree *repo.Tree, sources []*graph.File) graph.Packages
}

var ecosystems = []ecosystem{
	{graph.GoModules, "go.mod go.work", golang.Packages},
	{graph.NPM, "package.json pnpm-workspace.yaml", typescript.Packages},
	{graph.PyPI, "pyproject.toml setup.cfg setup.py Pipfile *requirements*.txt", python.Packages},
	{graph.Maven, "pom.xml build.gradle build.gradle.kts settings.gradle settings.gradle.kts libs.versions.toml", java.Packages},
	{graph.Cargo, "Cargo.toml", rust.Packages},
}

// Packages returns what a tree provides and requires. Its graph must be linked, and have the [BrokenManifests].
func Packages(tree *repo.Tree, g *graph.Graph) (all graph.Packages) {
	for _, e := range ecosystems {
		roots, unread := e.findManifests(tree, g.Unread)
		var sources []*graph.File
		for i := range g.Files {
			if f := &g.Files[i]; f.Ecosystem() == e.name && f.Flags&graph.TestFile == 0 && isOffered(folderOf(f), roots) {
				sources = append(sources, f)
			}
		}
		found := e.read(tree, sources)
		for _, p := range found.Provided {
			if p = cleanPackage(p); len(p.Modules) > 0 && isOffered(p.Root, roots) {
				p.Ecosystem = e.name
				all.Provided = append(all.Provided, p)
			}
		}
		for _, r := range found.Required {
			if r = cleanRequirement(r); r.Name != "" && isOwn(r.Root) {
				r.Ecosystem = e.name
				all.Required = append(all.Required, r)
			}
		}
		all.Unread = append(all.Unread, unread...)
	}
	slices.SortFunc(all.Provided, func(a, b graph.Package) int {
		return cmp.Or(cmp.Compare(a.Ecosystem, b.Ecosystem), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Root, b.Root))
	})
	slices.SortFunc(all.Required, func(a, b graph.Requirement) int {
		return cmp.Or(cmp.Compare(a.Ecosystem, b.Ecosystem), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Root, b.Root),
			cmp.Compare(a.Alias, b.Alias), cmp.Compare(a.Via, b.Via), cmp.Compare(a.Version, b.Version), cmp.Compare(a.Locked, b.Locked))
	})
	slices.Sort(all.Unread)
	all.Required = slices.Compact(all.Required)
	return all
}

// findManifests returns the folders that have one, and those manifests that cannot be read.
func (e ecosystem) findManifests(tree *repo.Tree, broken []graph.Unread) (roots map[string]bool, unread []string) {
	roots, globs := map[string]bool{}, strings.Fields(e.manifests)
	for _, f := range tree.Whole().Files {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, path.Base(f.Path)) }
		if !slices.ContainsFunc(globs, matches) || !isOwn(path.Dir(f.Path)) {
			continue
		}
		roots[path.Dir(f.Path)] = true
		if !f.HasText() || slices.ContainsFunc(broken, func(u graph.Unread) bool { return u.Cause == graph.BrokenManifest && u.Name == f.Path }) {
			unread = append(unread, f.Path)
		}
	}
	return roots, unread
}

// folderOf leaves out the folders that only spell a JVM package, since com.acme.vendor is no copy.
func folderOf(f *graph.File) string {
	if f.Ecosystem() != graph.Maven {
		return path.Dir(f.Path)
	}
	return java.SourceRoot(f.Path, f.Package)
}

// isOwn reports whether a folder holds the repository's own code: no test data, no template and no copy.
func isOwn(dir string) bool {
	return !unit.IsTestData(dir) && !isTemplate(dir+"/") && !repo.IsVendored(dir) &&
		!strings.Contains("/"+dir+"/", "/src/test/") && !strings.Contains("/"+dir+"/", "/src/it/")
}

// sideFolders hold what nobody installs, when they lie at the top of the repository or beside a manifest.
const sideFolders = "test tests __tests__ e2e docs examples samples benchmarks"

// isOffered reports whether others may depend on what is in a folder.
func isOffered(dir string, roots map[string]bool) bool {
	for at := dir; at != "."; at = path.Dir(at) {
		if above := path.Dir(at); (above == "." || roots[above]) && lexical.Among(path.Base(at), sideFolders) {
			return false
		}
	}
	return isOwn(dir)
}

// A manifest may be one whose text the graph must not hold. Only what has the form of a name or a range gets out
// of it, and so no address, login or absolute path.
var (
	plainName  = lazyregexp.New(`^@?[\pL_\d][\pL\pN_.~+-]*(?::[\w.-]+|(?:/[\w.~+-]+)*)$`)
	plainRange = lazyregexp.New(`^[\w .,+*!<>=~^|()\[\]-]{0,200}$`)
)

func cleanPackage(p graph.Package) graph.Package {
	if !plainName().MatchString(p.Name) {
		p.Name = ""
	}
	if !versions.IsPlain(p.Version) {
		p.Version = ""
	}
	p.Modules = slices.Compact(slices.Sorted(slices.Values(unit.Select(p.Modules, plainName().MatchString))))
	return p
}

func cleanRequirement(r graph.Requirement) graph.Requirement {
	if !plainName().MatchString(r.Name) || r.Alias != "" && !plainName().MatchString(r.Alias) {
		return graph.Requirement{}
	}
	if r.Version = strings.TrimSpace(r.Version); !plainRange().MatchString(r.Version) {
		r.Via = cmp.Or(r.Via, graph.ViaBuild)
	}
	if r.Via != "" {
		r.Version = ""
	}
	if !versions.IsPlain(r.Locked) {
		r.Locked = ""
	}
	return r
}
