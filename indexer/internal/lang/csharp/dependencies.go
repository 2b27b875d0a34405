package csharp

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang/csharp/msbuild"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/text"
)

// A nugetPackage is a Package of toolchains/dotnet/Plan.cs.
type nugetPackage struct {
	ID      string `json:"Id"`
	Version string
	Private bool `json:",omitempty"`
}

// packagesOf returns those that a project and the projects that it needs refer to, the nearest first.
// Where the project was restored, they have the versions that were chosen then, and are followed by their own dependencies.
func packagesOf(tree *repo.Tree, p *project) (packages []nugetPackage) {
	restored := restoredFor(tree, p)
	for _, needed := range needs(p) {
		central := map[string]string{}
		for _, item := range slices.Concat(needed.Items("PackageVersion"), needed.Items("PackageReference")) {
			central[strings.ToLower(item.Spec)] = cmp.Or(item.Get("VersionOverride"), item.Get("Version"), central[strings.ToLower(item.Spec)])
		}
		for _, item := range needed.kept("PackageReference") {
			id, isPrivate := strings.ToLower(item.Spec), hasAsset(item.Get("PrivateAssets"))
			if isCompiledAgainst(item) && (needed == p || !isPrivate) {
				packages = append(packages, nugetPackage{item.Spec, cmp.Or(restored[id].Version, central[id]), isPrivate})
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(restored)) {
		packages = append(packages, restored[id])
	}
	return packages
}

// isCompiledAgainst is false for a package that gives a project only tools.
func isCompiledAgainst(item msbuild.Item) bool {
	return hasAsset(cmp.Or(item.Get("IncludeAssets"), "all")) && !hasAsset(item.Get("ExcludeAssets"))
}

// hasAsset reports whether a list of a package's assets holds its reference assemblies.
func hasAsset(list string) bool {
	return slices.ContainsFunc(msbuild.List(strings.ToLower(list)), func(asset string) bool { return asset == "all" || asset == "compile" })
}

// largestAssets is many times what a large application's file takes.
const largestAssets = 32 << 20

// restoredFor reads what `dotnet restore` left in obj, and returns the packages with assemblies by their names in lower case.
func restoredFor(tree *repo.Tree, p *project) map[string]nugetPackage {
	file := path.Join(p.dir, "obj", "project.assets.json")
	if info, err := fs.Stat(tree.Disk(), file); err != nil || !info.Mode().IsRegular() || info.Size() > largestAssets {
		return nil
	}
	var assets struct {
		Targets map[string]map[string]struct {
			Type    string         `json:"type"`
			Compile map[string]any `json:"compile"`
		} `json:"targets"`
	}
	data, _ := fs.ReadFile(tree.Disk(), file)
	if data, _ = text.Decode(data); json.Unmarshal(data, &assets) != nil {
		return nil // the project's own references then decide
	}
	target := assets.Targets[p.framework()]
	if names := slices.Sorted(maps.Keys(assets.Targets)); target == nil && names != nil { // it has a longer name, as .NETStandard,Version=v2.0
		target = assets.Targets[names[0]]
	}
	packages := map[string]nugetPackage{}
	for name, library := range target {
		id, version, _ := strings.Cut(name, "/")
		if library.Type == "package" && slices.ContainsFunc(slices.Collect(maps.Keys(library.Compile)), isAssembly) {
			packages[strings.ToLower(id)] = nugetPackage{ID: id, Version: version}
		}
	}
	return packages
}

func isAssembly(file string) bool { return strings.EqualFold(path.Ext(file), ".dll") }

// librariesOf returns the assemblies in the repository's folder that a project and those that it needs name, as with packages.config.
func librariesOf(p *project) (files []string) {
	for _, needed := range needs(p) {
		for _, item := range needed.kept("Reference") {
			if file := msbuild.Resolve(needed.dir, cmp.Or(item.Get("HintPath"), item.Spec)); isAssembly(file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// addDependencies has a job stage the libraries that are there, and depend on which packages are.
func addDependencies(job *runner.Job, tree *repo.Tree, plan []compilation) {
	downloads, libraries := map[string]bool{}, map[string]bool{}
	for _, c := range plan {
		for _, needed := range c.Packages {
			for _, folder := range []string{needed.ID, needed.ID + "/" + needed.Version} {
				downloads[strings.ToLower(folder)] = true
			}
		}
		for _, file := range c.Libraries {
			if info, err := fs.Stat(tree.Disk(), file); err == nil && info.Mode().IsRegular() {
				libraries[file] = true
			}
		}
	}
	job.Ignored = slices.Sorted(maps.Keys(libraries))
	job.Downloads = []runner.Downloads{{
		Folder: runner.CacheDir + "/nuget", Variable: "NUGET_PACKAGES", Files: unit.Select(slices.Sorted(maps.Keys(downloads)), filepath.IsLocal),
	}}
}
