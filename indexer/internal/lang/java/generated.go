package java

import (
	"io/fs"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/repo"
)

// outputFolders are where Maven's and Gradle's generators write, from a module's folder.
var outputFolders = []string{"target/generated-sources", "target/generated-test-sources", "build/generated", "build/generated-src", "build/generated-sources"}

// addGenerated gives a job the sources that the modules' builds generate, and returns their paths.
// Those that a build left on the disk come first, and so win.
func addGenerated(job *runner.Job, tree *repo.Tree, modules []string) []string {
	var declared []string
	for _, module := range modules {
		job.Ignored = append(job.Ignored, builtSources(tree, module)...)
		for name, text := range dgsSources(tree, module) {
			file := path.Join(module, "build/declared", name)
			job.Files["repo/"+file], declared = text, append(declared, file)
		}
	}
	for name, text := range androidSources(tree, buildsOf(tree), modules) {
		file := path.Join("build/declared", name)
		job.Files["repo/"+file], declared = text, append(declared, file)
	}
	slices.Sort(declared)
	return slices.Concat(job.Ignored, declared)
}

// builtSources finds on the disk the sources that an earlier build generated for a module, and the tree leaves out.
func builtSources(tree *repo.Tree, module string) (found []string) {
	for _, folder := range outputFolders {
		_ = fs.WalkDir(tree.Disk(), path.Join(module, folder), func(file string, entry fs.DirEntry, _ error) error { // it may be missing
			if entry != nil && entry.Type().IsRegular() && (path.Ext(file) == ".java" || isKotlinFile(file)) && tree.File(file) == nil {
				found = append(found, file)
			}
			return nil
		})
	}
	return found
}
