package csharp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang/csharp/msbuild"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// A compilation is a Project of toolchains/dotnet/Plan.cs, which describes its fields.
type compilation struct {
	Assembly, Folder, RootNamespace, Framework, Preamble string

	Web                                    bool
	Sources, Indexed, Constants, Libraries []string       `json:",omitempty"`
	References                             []int          `json:",omitempty"`
	Packages                               []nugetPackage `json:",omitempty"`
}

// defaultFramework is that of the pinned SDK.
const defaultFramework = "net10.0"

func planJob(tree *repo.Tree, u *unit.Unit, settings unit.Settings) (runner.Job, error) {
	b, plan, places := buildsOf(tree), []compilation{}, map[*project]int{}
	for i, p := range b.projectsOf(u) {
		c := p.compilation()
		c.Indexed = unit.Select(p.sources, func(file string) bool { return b.owners[file] == p && u.Owns(file) })
		c.Packages, c.Libraries = packagesOf(tree, p), librariesOf(p)
		assemblies := map[string]bool{c.Assembly: true} // the compiler takes only one of a name
		for _, other := range needs(p) {
			if place, isBefore := places[other]; isBefore && !assemblies[plan[place].Assembly] {
				c.References, c.Web, assemblies[plan[place].Assembly] = append(c.References, place), c.Web || plan[place].Web, true
			}
		}
		plan, places[p] = append(plan, c), i
	}
	if loose := unit.Select(unit.Without(u.Sources, u.Excluded), func(file string) bool { return b.owners[file] == nil }); len(loose) > 0 {
		plan = append(plan, compilation{
			Assembly: "Loose", Folder: u.Root, Web: true, Sources: loose, Indexed: loose, Preamble: usings(implicit(baseUsings)),
			Constants: append(msbuild.ParseFramework(defaultFramework).Constants(), "DEBUG", "TRACE"),
		})
	}
	job := runner.Job{
		Index: []runner.Command{{
			Args: []string{"dotnet", runner.ToolDir + "/index.dll", runner.JobDir + "/plan.json", runner.RepoDir, runner.Output},
			Env:  []string{"DOTNET_EnableDiagnostics=0"},
		}},
		Base: ".", Memory: 300 << 20,
	}
	for _, file := range slices.Concat(u.Sources, u.Inputs) {
		job.Memory += 60 * int64(len(tree.File(file).Text))
	}
	for i := range plan {
		plan[i].Constants = append(plan[i].Constants, settings.Tags...)
	}
	addDependencies(&job, tree, plan)
	data, err := json.Marshal(map[string]any{"Projects": plan})
	if err != nil {
		return runner.Job{}, fmt.Errorf("encode the plan: %w", err)
	}
	job.Files = map[string][]byte{"plan.json": data}
	return job, nil
}

// compilation returns what follows from the project's own file.
func (p *project) compilation() compilation {
	name := p.Get("MSBuildProjectName")
	c := compilation{
		Assembly: cmp.Or(p.Get("AssemblyName"), name), RootNamespace: cmp.Or(p.Get("RootNamespace"), strings.ReplaceAll(name, " ", "_")),
		Folder: p.dir, Framework: p.framework(), Sources: p.sources, Preamble: usings(p.kept("Using", implicit(p.implicitUsings())...)),
		Constants: strings.FieldsFunc(p.Get("DefineConstants"), func(r rune) bool { return strings.ContainsRune(";, \t\n", r) }),
	}
	if p.Sdk != "" || p.Broken {
		c.Constants = slices.Concat(c.Constants, msbuild.ParseFramework(c.Framework).Constants(), []string{"DEBUG", "TRACE"})
	}
	c.Web = p.Broken || p.uses("Web") || p.uses("Razor") || p.uses("Worker") || p.uses("BlazorWebAssembly") ||
		slices.ContainsFunc(p.sources, func(file string) bool { return path.Ext(file) != ".cs" }) ||
		slices.ContainsFunc(p.kept("FrameworkReference"), func(item msbuild.Item) bool { return strings.EqualFold(item.Spec, "Microsoft.AspNetCore.App") })
	for _, friend := range p.friends() {
		c.Preamble += fmt.Sprintf("[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(%q)]\n", friend)
	}
	return c
}

// framework returns the name of the target, also for an old-style project, which gives it as v4.7.2.
func (p *project) framework() string {
	if version, ok := strings.CutPrefix(p.Get("TargetFrameworkVersion"), "v"); ok && p.Get("TargetFramework") == "" {
		return "net" + strings.ReplaceAll(version, ".", "")
	}
	return cmp.Or(p.Get("TargetFramework"), defaultFramework)
}

// uses reports whether the project names a variant of Microsoft's SDK.
func (p *project) uses(variant string) bool {
	return strings.Contains(strings.ToLower(p.Sdk), strings.ToLower("Microsoft.NET.Sdk."+variant))
}

// friends returns the assemblies that may use its internals. Their keys do not matter to an index.
func (p *project) friends() (names []string) {
	for _, item := range p.kept("InternalsVisibleTo") {
		names = append(names, item.Spec)
	}
	for _, item := range p.kept("AssemblyAttribute") {
		if strings.Contains(item.Spec, "InternalsVisibleTo") {
			names = append(names, item.Get("_Parameter1"))
		}
	}
	return names
}

// The implicit usings of the SDK and of its variants.
const (
	baseUsings = "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks"
	hostUsings = " Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection Microsoft.Extensions.Logging"
	webUsings  = " System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing"
)

// implicitUsings assumes that they are on if the setting may be lost in a broken file.
func (p *project) implicitUsings() string {
	switch setting := strings.ToLower(p.Get("ImplicitUsings")); {
	case setting != "enable" && setting != "true" && (setting != "" || !p.Broken):
		return ""
	case p.uses("Web"):
		return baseUsings + hostUsings + webUsings + " Microsoft.Extensions.Hosting"
	case p.uses("Worker"):
		return baseUsings + hostUsings + " Microsoft.Extensions.Hosting"
	case p.uses("BlazorWebAssembly"):
		return baseUsings + hostUsings
	}
	return baseUsings
}

func implicit(namespaces string) (items []msbuild.Item) {
	for name := range strings.FieldsSeq(namespaces) {
		items = append(items, msbuild.Item{Spec: name})
	}
	return items
}

// usings returns the directives that items of the kind Using stand for.
func usings(items []msbuild.Item) string {
	var text strings.Builder
	for _, item := range items {
		var form string
		if alias := item.Get("Alias"); alias != "" {
			form = alias + " = "
		} else if strings.EqualFold(item.Get("Static"), "true") {
			form = "static "
		}
		fmt.Fprintf(&text, "global using %sglobal::%s;\n", form, item.Spec)
	}
	return text.String()
}
