package java

import (
	"cmp"
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/repo"
)

var (
	projectUse     = lazyregexp.New(`project\(\s*(?:path\s*[:=]\s*)?["']([^"']+)["']|\bprojects\.([\w.]+)`)
	projectSetting = lazyregexp.New(`project\(\s*["']([^"']+)["']\s*\)\.(name|projectDir)\s*=[^"'\n]*["']([^"'\n]+)["']`)
)

// isGradleScript reports whether a file is the build script of its folder. Some builds name each after its folder.
func isGradleScript(file string) bool {
	name, ok := strings.CutSuffix(strings.TrimSuffix(path.Base(file), ".kts"), ".gradle")
	return ok && (name == "build" || name == path.Base(path.Dir(file)) && !strings.Contains("/"+file, "/src/"))
}

// gradleText returns a script in either language, by its path without ".gradle".
func gradleText(tree *repo.Tree, stem string) string {
	return textOf(tree, stem+".gradle") + textOf(tree, stem+".gradle.kts")
}

func buildScript(tree *repo.Tree, dir string) string {
	return cmp.Or(gradleText(tree, path.Join(dir, "build")), gradleText(tree, path.Join(dir, path.Base(dir))))
}

func textOf(tree *repo.Tree, file string) string {
	if f := tree.File(file); f.HasText() {
		return string(f.Text) + "\n"
	}
	return ""
}

// gradleRoot returns the nearest folder with settings, from dir upwards, or else the repository's root.
func gradleRoot(tree *repo.Tree, dir string) string {
	for dir != "." && tree.File(dir+"/settings.gradle") == nil && tree.File(dir+"/settings.gradle.kts") == nil {
		dir = path.Dir(dir)
	}
	return dir
}

// projectKey is the same for a project's path, its folder and its accessor: ":core:data-test", "core/data-test" and "core.dataTest".
func projectKey(name string) string {
	return ":" + strings.ToLower(strings.NewReplacer("/", ":", ".", ":", "-", "", "_", "").Replace(strings.TrimPrefix(name, ":")))
}

// linkGradle names the projects in some folders, and notes which of them each uses.
func (b *builds) linkGradle(tree *repo.Tree, dirs []string) {
	paths := map[string]map[string]string{} // by the root of a build, then by folder
	for _, dir := range dirs {
		root := gradleRoot(tree, dir)
		if paths[root] == nil {
			paths[root] = setPaths(root, gradleText(tree, path.Join(root, "settings")))
		}
		key := projectKey(cmp.Or(paths[root][dir], strings.TrimPrefix(dir, root+"/")))
		b.byName[key], b.byName[path.Base(dir)] = append(b.byName[key], dir), append(b.byName[path.Base(dir)], dir)
	}
	for _, dir := range dirs {
		for _, m := range projectUse().FindAllStringSubmatch(buildScript(tree, dir), -1) {
			name := projectKey(m[1] + m[2])
			if b.byName[name] == nil { // the settings work out its folder
				name = m[1][strings.LastIndexByte(m[1], ':')+1:]
			}
			if name != "" {
				b.uses[dir] = append(b.uses[dir], name)
			}
		}
	}
}

// setPaths returns, by folder, the paths of the projects that a build's settings rename or move.
func setPaths(root, settings string) map[string]string {
	paths, folders := map[string]string{}, map[string]string{}
	for _, m := range projectSetting().FindAllStringSubmatch(settings, -1) {
		project, value := m[1], m[3]
		if m[2] == "name" {
			folder := cmp.Or(folders[project], path.Join(root, strings.ReplaceAll(project, ":", "/")))
			paths[folder] = project[:strings.LastIndexByte(project, ':')+1] + value
		} else {
			folders[project] = path.Join(root, fromRoot(value))
			paths[folders[project]] = project
		}
	}
	return paths
}

// fromRoot drops the variable that a path starts with, as in "$rootDir/libs".
func fromRoot(file string) string {
	if strings.HasPrefix(file, "$") {
		_, file, _ = strings.Cut(file, "/")
	}
	return file
}
