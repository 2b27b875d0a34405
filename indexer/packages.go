package indexer

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/versions"
)

// storePackages records what the repository provides and requires, even if that is nothing.
func (r *run) storePackages(g *graph.Graph, tree *repo.Tree) error {
	packages := lang.Packages(tree, g)
	for _, tag := range r.PackageVersions {
		if !applyTag(tag, packages.Provided) {
			r.emit(Warning{
				Cause: "package-version", Message: fmt.Sprintf("--package-version %s fits no package that the repository provides", tag),
				Remedy: "put a package's name or folder in front of the version, as in NAME@1.2.0 or FOLDER/v1.2.0",
			})
		}
	}
	data, err := json.Marshal(packages)
	g.Meta[graph.MetaPackages] = string(data)
	return err
}

// splitTag takes "v1.2.0", "@acme/units@1.2.0" and Go's "tools/v1.2.0", also as refs.
func splitTag(tag string) (prefix, version string) {
	tag = strings.TrimPrefix(tag, "refs/tags/")
	i := strings.LastIndexAny(tag, "@/")
	return tag[:max(i, 0)], tag[i+1:]
}

func checkTags(tags []string) error {
	for _, tag := range tags {
		if _, version := splitTag(tag); !versions.IsPlain(version) {
			return remedied{fmt.Errorf("--package-version: %q is no version", tag), "Give one such as v1.2.0, NAME@1.2.0 or FOLDER/v1.2.0."}
		}
	}
	return nil
}

// applyTag reports whether it gave any package its version. One with no prefix
// leaves alone the packages below the root that have their own.
func applyTag(tag string, provided []graph.Package) (applied bool) {
	prefix, version := splitTag(tag)
	for i := range provided {
		p := &provided[i]
		if prefix == "" && (p.Root == "." || p.Version == "") || prefix != "" && (prefix == p.Name || prefix == p.Root) {
			p.Version, applied = version, true
		}
	}
	return applied
}
