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

// published returns the coordinates under which the project in dir is published, as far as they are written out.
func (g *gradleBuild) published(tree *repo.Tree, dir string) coordinates {
	root := gradleRoot(tree, dir)
	settings := gradleText(tree, path.Join(root, "settings"))
	name := cmp.Or(setPaths(root, settings)[dir], path.Base(dir))
	name = name[strings.LastIndexByte(name, ':')+1:]
	if m := rootName().FindStringSubmatch(settings); dir == root && m != nil {
		name = m[1]
	} else if dir == "." { // it is named after the checkout's folder
		name = ""
	}

	// The scripts override the properties, and what is nearer overrides what is farther.
	properties := &gradleBuild{variables: map[string]string{}}
	set := maps.Clone(conventions(tree, root).set)
	for _, at := range slices.Backward(foldersUpTo(root, dir)) {
		delete(set, "artifactId")
		delete(properties.variables, "POM_ARTIFACT_ID")
		properties.readProperties(textOf(tree, path.Join(at, "gradle.properties")))
		maps.Copy(set, projectValues(buildScript(tree, at)))
	}
	known := &gradleBuild{variables: maps.Clone(g.variables), catalog: g.catalog}
	known.variables["name"], known.variables["group"], known.variables["version"] = name, properties.variables["group"], properties.variables["version"]
	value := func(key string) string {
		if set[key] == "" {
			return properties.variables[key]
		}
		return known.valueOf(set[key])
	}
	// The properties in capitals are those of the plug-in that most libraries publish with.
	return coordinates{
		group:   cmp.Or(properties.variables["GROUP"], value("group")),
		name:    cmp.Or(properties.variables["POM_ARTIFACT_ID"], value("artifactId"), name),
		version: cmp.Or(properties.variables["VERSION_NAME"], value("version")),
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
