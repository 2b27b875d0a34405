package java

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/repo"
)

var (
	rootName = lazyregexp.New(`\brootProject\.name\s*=\s*["']([^"'\n]+)["']`)
	// projectBlock matches the head of a block in which group and version are a project's, and not a task's or a dependency's.
	projectBlock   = lazyregexp.New(`\b(?:(?:all|sub)projects|afterEvaluate|publishing|publications|mavenPublishing|MavenPublication|apply|with\((?:project|target)\))\b`)
	projectValue   = lazyregexp.New(`^\s*(?:project\.)?(group|version|artifactId)(?:Id)?(?:\s*=\s*|\s+)(\S.*)`)
	allCoordinates = lazyregexp.New(`^\s*coordinates\(([^,]+),([^,]+)(?:,(.+))?\)`)
	namedValue     = lazyregexp.New(`^(?:[\w.]*[pP]roperty\(|[\w.]*\[)["']([\w.]+)["']|^([\w.]+?)(?:\.get\(\)|\.toString\(\))*(?: as String)?$`)
)

// A gradleProject has the dependencies that one folder's script declares, and what that folder and those above it set.
// Unlike [readGradle], which serves a few units, it reads each script of a build only once.
type gradleProject struct {
	*gradleBuild

	name       string            // "" if it is that of the checkout's folder
	properties map[string]string // from gradle.properties alone
	values     map[string]string // see [projectValues]
	settings   string
	paths      map[string]string // see [setPaths]
}

func gradleProjectAt(tree *repo.Tree, dir string) *gradleProject {
	return repo.Shared(tree, "gradle project "+dir, func(tree *repo.Tree) *gradleProject {
		root := gradleRoot(tree, dir)
		script := wholeScript(tree, root, dir)
		var p gradleProject
		if dir == root {
			p = rootProject(tree, root)
		} else {
			p = gradleProjectAt(tree, path.Dir(dir)).child(dir)
		}
		properties := &gradleBuild{variables: map[string]string{}}
		properties.readProperties(textOf(tree, path.Join(dir, "gradle.properties")))
		maps.Copy(p.properties, properties.variables)
		maps.Copy(p.variables, properties.variables)
		maps.Copy(p.values, projectValues(script))
		p.readScript(script)
		p.readLock(textOf(tree, path.Join(dir, "gradle.lockfile")))
		return &p
	})
}

// rootProject has the libraries of the build's conventions, which may serve any of its projects.
func rootProject(tree *repo.Tree, root string) gradleProject {
	shared, settings := conventions(tree, root), gradleText(tree, path.Join(root, "settings"))
	p := gradleProject{
		gradleBuild: shared.heir(), properties: map[string]string{}, values: projectValues(shared.source),
		settings: settings, paths: setPaths(root, settings),
	}
	p.libraries = slices.Clone(shared.libraries)
	p.readScript(settings)
	if m := rootName().FindStringSubmatch(settings); m != nil {
		p.name = m[1]
	} else if root != "." {
		p.name = path.Base(root)
	}
	return p
}

func (p gradleProject) child(dir string) gradleProject {
	name := cmp.Or(p.paths[dir], path.Base(dir))
	p.gradleBuild, p.name = p.heir(), name[strings.LastIndexByte(name, ':')+1:]
	p.properties, p.values = maps.Clone(p.properties), maps.Clone(p.values)
	delete(p.properties, "POM_ARTIFACT_ID")
	delete(p.values, "artifactId")
	return p
}

// published returns the coordinates under which a project is published, as far as they are written out.
func (p gradleProject) published() coordinates {
	known := p.heir()
	known.variables["name"], known.variables["group"], known.variables["version"] = p.name, p.properties["group"], p.properties["version"]
	value := func(key string) string {
		if p.values[key] == "" {
			return p.properties[key]
		}
		return known.valueOf(p.values[key])
	}
	// The properties in capitals are those of the plug-in that most libraries publish with.
	return coordinates{
		group:   cmp.Or(p.properties["GROUP"], value("group")),
		name:    cmp.Or(p.properties["POM_ARTIFACT_ID"], value("artifactId"), p.name),
		version: cmp.Or(p.properties["VERSION_NAME"], value("version")),
	}
}

// projectValues returns the expressions that a script gives a project's group, version and artifactId.
func projectValues(script string) map[string]string {
	set := map[string]string{}
	depth, ofProject := 0, 0 // the blocks that are open, and how many of the outer ones are the project's
	for line := range strings.Lines(withoutComments(script)) {
		if depth == ofProject {
			if m := projectValue().FindStringSubmatch(line); m != nil {
				set[m[1]] = m[2]
			} else if m := allCoordinates().FindStringSubmatch(line); m != nil {
				set["group"], set["artifactId"], set["version"] = m[1], m[2], cmp.Or(m[3], set["version"])
			}
		}
		opened := strings.Count(line, "{") - strings.Count(line, "}")
		if opened > 0 && depth == ofProject && projectBlock().MatchString(line) {
			ofProject += opened
		}
		depth += opened
		ofProject = min(ofProject, depth)
	}
	return set
}

// valueOf returns the value of a string, a variable, a property or a version of the catalog, or "".
func (g *gradleBuild) valueOf(expression string) string {
	if _, value, named := strings.Cut(expression, " = "); named { // an argument
		expression = value
	}
	expression = strings.Trim(expression, "; \t")
	if literal := strings.Trim(expression, `"'`); len(literal) == len(expression)-2 {
		return g.expand(literal)
	}
	m := namedValue().FindStringSubmatch(expression)
	if m == nil {
		return ""
	}
	if entry := g.catalog[strings.TrimPrefix(m[2], "libs.")]; entry != nil {
		return entry[0].version
	}
	return g.variables[cmp.Or(m[1], lastName(m[2]))]
}
