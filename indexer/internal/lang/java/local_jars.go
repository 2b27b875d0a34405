package java

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

var (
	localFiles = lazyregexp.New(`\b(?:files|fileTree)\s*\(?[^\n]*|\bflatDir\b[^})]*`)
	quotedText = lazyregexp.New(`["']([^"'\n]+)["']`)
)

// planLocalJars gives a job the jars and Android libraries in the repository that some modules' scripts name,
// one by one or by their folder. It returns their lines of a class path.
func planLocalJars(job *runner.Job, tree *repo.Tree, b *builds, modules []string) (lines []string) {
	var found []string
	for _, module := range modules {
		dir := unit.Nearest(b.folders, module)
		for _, call := range localFiles().FindAllString(buildScript(tree, dir), -1) {
			for _, m := range quotedText().FindAllStringSubmatch(call, -1) {
				named := path.Join(dir, m[1])
				if strings.HasPrefix(m[1], "$root") {
					named = path.Join(gradleRoot(tree, dir), fromRoot(m[1]))
				}
				found = append(found, archivesAt(tree, named)...)
			}
		}
	}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(found))) {
		job.Ignored, lines = append(job.Ignored, file), append(lines, runner.RepoDir+"/"+file)
	}
	return lines
}

// archivesAt returns a file, or those of a folder, if they are archives.
func archivesAt(tree *repo.Tree, named string) []string {
	if !fs.ValidPath(named) {
		return nil
	}
	files := []string{named}
	entries, _ := fs.ReadDir(tree.Disk(), named) // it may be a file
	for _, entry := range entries {
		files = append(files, path.Join(named, entry.Name()))
	}
	return slices.DeleteFunc(files, func(file string) bool {
		if ext := path.Ext(file); ext != ".jar" && ext != ".aar" || strings.ContainsAny(file, "\r\n") {
			return true
		}
		info, err := fs.Lstat(tree.Disk(), file)
		return err != nil || !info.Mode().IsRegular()
	})
}
