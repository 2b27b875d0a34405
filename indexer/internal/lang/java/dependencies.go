package java

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/external/provision"
)

// partialJars lists what a fetch that failed did get. It ends with the job.
const partialJars = runner.JobDir + "/jars"

// planClassPath gives a job the jars of some modules. It returns the indexer's arguments for them:
// the cache folder, and the lists that toolchains/java/ClassPath.java reads.
func planClassPath(job *runner.Job, tree *repo.Tree, b *builds, modules []string, noFetch bool) ([]string, error) {
	args := []string{runner.CacheDir}
	fetched, err := planFetch(job, tree, b, modules, noFetch)
	if fetched != "" {
		args = append(args, fetched, partialJars)
	}
	// Android's platform has old copies of a few libraries, and so comes last.
	if local := slices.Concat(planLocalJars(job, tree, b, modules), planAndroid(job, tree, b, modules)); local != nil {
		job.Files["local"], args = []byte(strings.Join(local, "\n")), append(args, runner.JobDir+"/local")
	}
	return args, err
}

// planFetch has a job download the jars of some modules, or with no fetching use those
// that an earlier one did. It returns the file that lists them all, or "" if they name none.
func planFetch(job *runner.Job, tree *repo.Tree, b *builds, modules []string, noFetch bool) (string, error) {
	poms, named := b.poms(tree, modules)
	if !slices.ContainsFunc(slices.Collect(maps.Values(poms)), namesArtifacts) {
		return "", nil
	}
	pins, err := provision.Pins("java")
	if err != nil {
		return "", err
	}
	list := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q", pins, poms)))
	const lists = runner.CacheDir + "/classpaths"
	if noFetch {
		job.Downloads = append(job.Downloads, runner.Downloads{Folder: lists, Files: []string{list}})
		return lists + "/" + list, nil
	}
	maps.Copy(job.Files, poms)
	job.Downloads = append(job.Downloads, inGradlesCache(named))
	job.Fetched = runner.Downloads{Folder: runner.CacheDir, Listed: true}
	job.Fetch = []runner.Command{{Args: []string{
		"java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + runner.JobDir,
		"-cp", runner.ToolDir + "/jars/*", "Fetch", runner.JobDir + "/poms", runner.CacheDir, lists + "/" + list, partialJars,
	}, Env: []string{"LC_ALL=C.UTF-8"}}}
	return lists + "/" + list, nil
}

func namesArtifacts(pom []byte) bool {
	return bytes.Contains(pom, []byte("<dependency>")) || bytes.Contains(pom, []byte("<parent>"))
}

// poms returns a job's POMs: one for each build that the modules are in or depend on, and
// as "base-" those that are only their parents or BOMs. Where a folder has both builds, Maven's counts.
// It also returns the artifacts that Gradle's builds name.
func (b *builds) poms(tree *repo.Tree, modules []string) (_ map[string][]byte, named []coordinates) {
	var used []string
	for _, module := range modules {
		used = append(append(used, unit.Nearest(b.folders, module)), b.needs(module)...)
	}
	used = slices.Compact(slices.Sorted(slices.Values(used)))
	all := unit.Closure(used, func(from string) (dirs []string) {
		for _, name := range cmp.Or(b.models[from], &pom{}).bases {
			if dir := closest(b.byName[name], from); dir != "" {
				dirs = append(dirs, dir)
			}
		}
		return dirs
	})
	poms, roots := map[string][]byte{}, map[string]bool{}
	for i, dir := range all {
		name := fmt.Sprintf("poms/%05d.xml", i)
		if i >= len(used) {
			name = fmt.Sprintf("poms/base-%05d.xml", i)
		}
		if f := tree.File(path.Join(dir, "pom.xml")); f.HasText() {
			poms[name] = inUTF8(f.Text)
		} else if b.folders[dir] {
			g, root, platform := readGradle(tree, dir), gradleRoot(tree, dir), platformOf(tree, dir)
			poms[name], named = g.pom(i, platform), append(append(named, g.libraries...), g.boms...)
			if shared := *conventions(tree, root); !g.locked && len(shared.libraries) > 0 && !roots[root+platform] {
				roots[root+platform], shared.boms = true, g.boms
				poms[fmt.Sprintf("poms/conventions-%05d.xml", i)], named = shared.pom(len(all)+i, platform), append(named, shared.libraries...)
			}
		}
	}
	return poms, named
}

func platformOf(tree *repo.Tree, dir string) string {
	if isAndroid(tree, dir) {
		return "android"
	}
	return "jvm"
}

// inGradlesCache lists where Gradle keeps some artifacts. The host's fetch step looks there for those that Maven Central lacks.
func inGradlesCache(named []coordinates) runner.Downloads {
	var folders []string
	for _, c := range named {
		if c.isFixed() {
			folders = append(folders, path.Join(c.group, c.name, c.version))
		}
	}
	return runner.Downloads{Folder: runner.CacheDir + "/gradle", Variable: "CG_GRADLE_FILES", Files: slices.Compact(slices.Sorted(slices.Values(folders)))}
}

// inUTF8 drops a declaration of the encoding, since the tree's text is already decoded.
func inUTF8(xml []byte) []byte {
	if _, rest, ok := bytes.Cut(xml, []byte("?>")); ok && bytes.HasPrefix(xml, []byte("<?xml")) {
		return rest
	}
	return xml
}
