package csharp

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/codegraph/indexer/internal/lang/csharp/msbuild"
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
)

// A project is a .csproj, for the newest of its target frameworks.
type project struct {
	*msbuild.Project
	dir     string
	sources []string // sorted
	refers  []*project
}

// builds are the projects and solutions of a repository.
type builds struct {
	files     *msbuild.Files
	sources   []string            // all C# and Razor files
	projects  []*project          // those that a solution lists come first
	folders   map[string]bool     // of the projects
	solutions map[string]bool     // their folders
	owners    map[string]*project // by source; a file that no project compiles has none
}

func buildsOf(tree *repo.Tree) *builds { return repo.Shared(tree, "csharp builds", findBuilds) }

// listedProject matches a project's path in a .sln or a .slnx.
var listedProject = lazyregexp.New(`"([^"\n]+\.csproj)"`)

func findBuilds(tree *repo.Tree) *builds {
	b := &builds{folders: map[string]bool{}, solutions: map[string]bool{}, owners: map[string]*project{}}
	for _, f := range unit.Sources(tree, "csharp", "razor") {
		b.sources = append(b.sources, f.Path)
	}
	var listed, all []string
	for _, f := range tree.Files {
		if path.Ext(f.Path) == ".csproj" {
			all, b.folders[path.Dir(f.Path)] = append(all, f.Path), true
		}
	}
	if all == nil {
		return b
	}
	b.files = msbuild.NewFiles(tree)
	solutionOf := map[string]string{}
	for _, f := range tree.Files {
		if ext, dir := path.Ext(f.Path), path.Dir(f.Path); ext == ".sln" || ext == ".slnx" {
			for _, match := range listedProject().FindAllSubmatch(f.Text, -1) {
				if file := b.files.Find(msbuild.Resolve(dir, string(match[1]))); file != "" && solutionOf[file] == "" {
					listed, solutionOf[file], b.solutions[dir] = append(listed, file), msbuild.Rooted(dir)+"/", true
				}
			}
		}
	}
	byPath := map[string]*project{}
	for _, file := range append(listed, all...) {
		if byPath[file] == nil {
			byPath[file] = b.add(file, solutionOf[file])
		}
	}
	for _, p := range b.projects {
		for _, item := range p.kept("ProjectReference") {
			other := byPath[b.files.Find(msbuild.Resolve(p.dir, item.Spec))]
			if other != nil && !strings.EqualFold(item.Get("ReferenceOutputAssembly"), "false") {
				p.refers = append(p.refers, other)
			}
		}
	}
	return b
}

// add evaluates a project. A file that several compile belongs to the first that it lies in, else to the first.
func (b *builds) add(file, solution string) *project {
	fixed := map[string]string{"SolutionDir": solution}
	p := &project{Project: b.files.Evaluate(file, fixed), dir: path.Dir(file)}
	if names := msbuild.List(cmp.Or(p.Get("TargetFramework"), p.Get("TargetFrameworks"))); names != nil {
		name := msbuild.Newest(names)
		framework := msbuild.ParseFramework(name)
		maps.Copy(fixed, map[string]string{"TargetFramework": name, "TargetFrameworkIdentifier": framework.Line, "TargetFrameworkVersion": "v" + framework.Version()})
		p.Project = b.files.Evaluate(file, fixed)
	}
	p.sources, b.projects = b.compiled(p), append(b.projects, p)
	for _, source := range p.sources {
		if owner := b.owners[source]; owner == nil || !unit.Within(source, owner.dir) && unit.Within(source, p.dir) {
			b.owners[source] = p
		}
	}
	return p
}

// compiled returns a project's sources. By default those are all in its folder, but for those of a project inside it.
func (b *builds) compiled(p *project) []string {
	isListed := p.Sdk == "" && len(p.Items("Compile")) > 0 || p.isOff("EnableDefaultItems") || p.isOff("EnableDefaultCompileItems")
	byDefault := p.Broken || !isListed
	taken := map[string]bool{}
	for _, file := range b.below(p.dir) {
		inner := strings.TrimPrefix(file, p.dir+"/")
		isOutput := unit.Within(inner, "bin") || unit.Within(inner, "obj") || strings.Contains("/"+path.Dir(inner), "/.") && path.Dir(inner) != "."
		taken[file] = (byDefault || path.Ext(file) != ".cs") && !isOutput && unit.Nearest(b.folders, path.Dir(file)) == p.dir
	}
	for _, file := range b.matching(p, msbuild.List(p.Get("DefaultItemExcludes"))...) {
		taken[file] = false
	}
	for kind, isCode := range map[string]bool{"Compile": true, "Content": false} {
		for _, item := range p.Items(kind) {
			for _, file := range unit.Without(b.matching(p, item.Spec), b.matching(p, item.Excludes...)) {
				if !item.Updates && isCode == (path.Ext(file) == ".cs") {
					taken[file] = !item.Removes
				}
			}
		}
	}
	maps.DeleteFunc(taken, func(_ string, isTaken bool) bool { return !isTaken })
	return slices.Sorted(maps.Keys(taken))
}

// below returns the sources in a folder, at any depth.
func (b *builds) below(dir string) []string {
	if dir == "." {
		return b.sources
	}
	from, _ := slices.BinarySearch(b.sources, dir+"/")
	to, _ := slices.BinarySearch(b.sources, dir+string('/'+1))
	return b.sources[from:to]
}

// matching returns, sorted, the sources that some paths or globs of a project name.
func (b *builds) matching(p *project, specs ...string) (files []string) {
	for _, spec := range specs {
		name := msbuild.Resolve(p.dir, spec)
		wild := strings.IndexAny(name, "*?")
		if wild < 0 {
			if _, isSource := slices.BinarySearch(b.sources, b.files.Find(name)); isSource {
				files = append(files, b.files.Find(name))
			}
			continue
		}
		glob := strings.NewReplacer("[", `\[`, "{", `\{`, "**.", "**/*.").Replace(strings.ToLower(name))
		files = append(files, unit.Select(b.below(b.files.Find(path.Dir(name[:wild+1]))), func(file string) bool {
			return doublestar.MatchUnvalidated(glob, strings.ToLower(file))
		})...)
	}
	slices.Sort(files)
	return files
}

func (p *project) isOff(property string) bool { return strings.EqualFold(p.Get(property), "false") }

// kept returns the items of a kind that stay after all removals, and first those that are given.
func (p *project) kept(kind string, given ...msbuild.Item) []msbuild.Item {
	for _, item := range p.Items(kind) {
		if item.Removes {
			given = slices.DeleteFunc(given, func(other msbuild.Item) bool { return strings.EqualFold(other.Spec, item.Spec) })
		} else if !item.Updates {
			given = append(given, item)
		}
	}
	return given
}

// needs returns the projects and those that they refer to at any distance, the nearest first.
func needs(projects ...*project) []*project {
	return unit.Closure(projects, func(p *project) []*project { return p.refers })
}

// modules places each file in its project, or else the nearest, before those that it refers to.
func modules(tree *repo.Tree) resolve.Modules {
	b, folders := buildsOf(tree), map[string][]string{}
	for _, p := range b.projects {
		for _, needed := range needs(p) {
			folders[p.dir] = append(folders[p.dir], needed.dir)
		}
	}
	return resolve.InBuilds(func(file, _ string) []string {
		dir := unit.Nearest(b.folders, path.Dir(file))
		if owner := b.owners[file]; owner != nil {
			dir = owner.dir
		}
		if folders[dir] == nil {
			return []string{dir}
		}
		return folders[dir]
	})
}

// Faults returns why project files, and those that they import, do not parse.
func Faults(tree *repo.Tree) map[string]error {
	if files := buildsOf(tree).files; files != nil {
		return files.Faults
	}
	return nil
}
