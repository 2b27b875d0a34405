package java

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// A gradleBuild is what a Gradle project's files say of its dependencies, when read as text.
type gradleBuild struct {
	libraries  []coordinates
	boms       []coordinates
	locked     bool // libraries is the whole class path
	compileSDK int  // Android's, or 0

	variables map[string]string
	constants map[string][]coordinates // by the last part of their name, which several may share
	catalog   catalog
	source    string // of a build's conventions
}

// coordinates name an artifact. The version is "" if a BOM gives it.
type coordinates struct{ group, name, version, classifier string }

func parseCoordinates(text string) coordinates {
	text, _, _ = strings.Cut(text, "@")
	parts := append(strings.Split(text, ":"), "", "", "")
	return coordinates{parts[0], parts[1], strings.TrimSuffix(parts[2], "!!"), parts[3]}
}

var (
	includedBuild = lazyregexp.New(`includeBuild[\s(]+["']([^"'\n]+)["']`)
	appliedScript = lazyregexp.New(`\bapply[\s(]+from\s*[:=][^"'\n]*["']([^"'\n]+)["']`)
)

// readGradle reads the project in dir, with the scripts above it, which may configure it too.
// It has the variables and BOMs of its build's conventions, and not their libraries.
func readGradle(tree *repo.Tree, dir string) *gradleBuild {
	root := gradleRoot(tree, dir)
	shared := conventions(tree, root)
	g := shared.heir()
	var scripts, properties string
	for at := dir; ; at = path.Dir(at) {
		scripts, properties = wholeScript(tree, root, at)+scripts, textOf(tree, path.Join(at, "gradle.properties"))+properties
		if at == root {
			break
		}
	}
	g.readProperties(properties)
	g.readScript(gradleText(tree, path.Join(root, "settings")) + scripts)
	g.boms = append(g.boms, shared.boms...)
	g.readLock(textOf(tree, path.Join(dir, "gradle.lockfile")))
	return g
}

// heir returns a build that has the names of another, and none of its dependencies.
func (g *gradleBuild) heir() *gradleBuild {
	return &gradleBuild{compileSDK: g.compileSDK, variables: maps.Clone(g.variables), constants: maps.Clone(g.constants), catalog: g.catalog}
}

// wholeScript returns the build script in dir, after those that it applies.
func wholeScript(tree *repo.Tree, root, dir string) string {
	script := buildScript(tree, dir)
	for _, m := range slices.Backward(appliedScript().FindAllStringSubmatch(script, -1)) {
		script = cmp.Or(textOf(tree, path.Join(dir, m[1])), textOf(tree, path.Join(root, fromRoot(m[1])))) + script
	}
	return script
}

// conventions reads what the plug-ins in a build's buildSrc and included builds may give any of its projects.
func conventions(tree *repo.Tree, root string) *gradleBuild {
	return repo.Shared(tree, "gradle conventions "+root, func(tree *repo.Tree) *gradleBuild {
		// An included build mostly names the catalog of the one around it.
		versions := cmp.Or(textOf(tree, path.Join(root, "gradle/libs.versions.toml")), textOf(tree, path.Join(path.Dir(root), "gradle/libs.versions.toml")))
		g := &gradleBuild{variables: map[string]string{}, constants: map[string][]coordinates{}, catalog: readCatalog(versions)}
		g.readProperties(textOf(tree, path.Join(root, "gradle.properties")))
		folders := []string{path.Join(root, "buildSrc")}
		for _, m := range includedBuild().FindAllStringSubmatch(gradleText(tree, path.Join(root, "settings")), -1) {
			folders = append(folders, path.Join(root, m[1]))
		}
		var sources strings.Builder
		for _, file := range repo.Shared(tree, "gradle plug-in sources", pluginSources) {
			if slices.ContainsFunc(folders, func(folder string) bool { return unit.Within(file, folder) }) {
				sources.WriteString(textOf(tree, file))
			}
		}
		g.source = sources.String()
		g.readScript(g.source)
		return g
	})
}

// pluginSources returns the files that may be those of a Gradle plug-in.
func pluginSources(tree *repo.Tree) (files []string) {
	for _, f := range tree.Files {
		switch ext := path.Ext(f.Path); {
		case !strings.Contains(f.Path, "/src/main/"):
		case ext == ".kts", ext == ".gradle":
			files = append(files, f.Path)
		case ext == ".kt" || ext == ".groovy":
			if strings.Contains(f.Path, "buildSrc/") || readsGradle().Match(f.Text) {
				files = append(files, f.Path)
			}
		}
	}
	return files
}

var readsGradle = lazyregexp.New(`import org\.gradle\.`)

func (g *gradleBuild) readProperties(text string) {
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(line, "=")
		g.variables[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
}

// readLock takes the lines such as "group:name:1.0=compileClasspath,runtimeClasspath" in place of all else.
func (g *gradleBuild) readLock(text string) {
	var locked []coordinates
	for line := range strings.Lines(text) {
		name, configurations, _ := strings.Cut(line, "=")
		if strings.Count(name, ":") == 2 && strings.Contains(strings.ToLower(configurations), "compileclasspath") {
			locked = append(locked, parseCoordinates(name))
		}
	}
	if locked != nil {
		g.libraries, g.boms, g.locked = locked, nil, true
	}
}
