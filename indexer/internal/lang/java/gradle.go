package java

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/codegraph/indexer/internal/repo"
)

// A gradleBuild is what a Gradle project's files say of its dependencies, when read as text.
type gradleBuild struct {
	libraries []coordinates
	boms      []coordinates
	locked    bool // libraries is the whole class path

	variables map[string]string
	catalog   catalog
}

// coordinates name an artifact. The version is "" if a BOM gives it.
type coordinates struct{ group, name, version, classifier string }

func parseCoordinates(text string) coordinates {
	text, _, _ = strings.Cut(text, "@")
	parts := append(strings.Split(text, ":"), "", "", "")
	return coordinates{parts[0], parts[1], strings.TrimSuffix(parts[2], "!!"), parts[3]}
}

type gradlePatterns struct{ token, assignment, variable, declaration, argument, named, boot, plugin *regexp.Regexp }

var gradleSyntax = sync.OnceValue(func() gradlePatterns {
	const quoted = `["']([^"'\n]*)["']`
	return gradlePatterns{
		token:      regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|//.*|(?s:/\*.*?\*/)`),
		assignment: regexp.MustCompile(`(?:(\w+)(?:["']\])?\s*=|\bset\(\s*["'](\w+)["']\s*,)\s*` + quoted),
		variable:   regexp.MustCompile(`\$\{(?:property\(["'](\w+)["']\)|[\w.]*?(\w+))\}|\$(?:\w+\.)*(\w+)`),
		// The arguments go on after a line that ends in a comma or an opening bracket.
		declaration: regexp.MustCompile(`\b(mavenBom|(?:\w+Implementation|implementation|\w+Api|api|\w*[cC]ompile(?:Only)?))["']?(?:[ \t]|\(\s*)((?:[,(]\s*|[^\n;])*)`),
		argument:    regexp.MustCompile(`["']([\w.-]+:[^"'\s]+)["']|\blibs\.([\w.]+)`),
		named:       regexp.MustCompile(`\b(group|name|version|classifier)\s*[:=]\s*(?:` + quoted + `|(?:\w+\.)*(\w+))`),
		boot:        regexp.MustCompile(`org\.springframework\.boot(?:["']\)?\s+version[\s(]*["']|:spring-boot-gradle-plugin:)([^"'\s]+)`),
		plugin:      regexp.MustCompile(`\blibs\.(plugins\.[\w.]+)`),
	}
})

// readGradle reads the project in dir, with the scripts above it, which may configure it too.
func readGradle(tree *repo.Tree, dir string) *gradleBuild {
	g := &gradleBuild{variables: map[string]string{}}
	textOf := func(dir, name string) string {
		if f := tree.File(path.Join(dir, name)); f.HasText() {
			return string(f.Text) + "\n"
		}
		return ""
	}
	g.readLock(textOf(dir, "gradle.lockfile"))
	if g.locked {
		return g
	}
	var scripts, properties, versions string
	for ; ; dir = path.Dir(dir) {
		settings := textOf(dir, "settings.gradle") + textOf(dir, "settings.gradle.kts")
		scripts = settings + textOf(dir, "build.gradle") + textOf(dir, "build.gradle.kts") + scripts
		properties = textOf(dir, "gradle.properties") + properties
		versions = cmp.Or(versions, textOf(dir, "gradle/libs.versions.toml"))
		if settings != "" || dir == "." {
			break
		}
	}
	for line := range strings.Lines(properties) {
		name, value, _ := strings.Cut(line, "=")
		g.variables[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	g.catalog = readCatalog(versions)
	g.readScript(scripts)
	return g
}

// readLock takes the lines such as "group:name:1.0=compileClasspath,runtimeClasspath".
func (g *gradleBuild) readLock(text string) {
	for line := range strings.Lines(text) {
		name, configurations, _ := strings.Cut(line, "=")
		if strings.Count(name, ":") == 2 && strings.Contains(strings.ToLower(configurations), "compileclasspath") {
			g.libraries, g.locked = append(g.libraries, parseCoordinates(name)), true
		}
	}
}

func (g *gradleBuild) readScript(script string) {
	syntax := gradleSyntax()
	script = syntax.token.ReplaceAllStringFunc(script, func(token string) string {
		if token[0] == '/' {
			return ""
		}
		return token
	})
	for _, m := range syntax.assignment.FindAllStringSubmatch(script, -1) {
		g.variables[m[1]+m[2]] = g.expand(m[3])
	}
	script = g.expand(script)
	for _, m := range syntax.declaration.FindAllStringSubmatch(script, -1) {
		if m[1] == "mavenBom" || strings.Contains(m[2], "latform(") {
			g.boms = append(g.boms, g.named(m[2])...)
		} else {
			g.libraries = append(g.libraries, g.named(m[2])...)
		}
	}
	if version := g.bootVersion(script); version != "" {
		g.boms = append(g.boms, coordinates{"org.springframework.boot", "spring-boot-dependencies", version, ""})
	}
}

// expand replaces the variables that are known, unless they are too long to be a version or a name.
func (g *gradleBuild) expand(text string) string {
	const longest = 200
	variable := gradleSyntax().variable
	return variable.ReplaceAllStringFunc(text, func(use string) string {
		if value := g.variables[cmp.Or(variable.FindStringSubmatch(use)[1:]...)]; value != "" && len(value) <= longest {
			return value
		}
		return use
	})
}

// named returns the artifacts in the arguments of one declaration.
func (g *gradleBuild) named(arguments string) (found []coordinates) {
	arguments, _, _ = strings.Cut(arguments, "exclude")
	for _, m := range gradleSyntax().argument.FindAllStringSubmatch(arguments, -1) {
		if m[1] != "" {
			found = append(found, parseCoordinates(m[1]))
		} else {
			found = append(found, g.catalog[strings.TrimSuffix(m[2], ".get")]...)
		}
	}
	parts := map[string]string{}
	for _, m := range gradleSyntax().named.FindAllStringSubmatch(arguments, -1) {
		parts[m[1]] = cmp.Or(m[2], g.variables[m[3]])
	}
	if parts["group"] != "" && parts["name"] != "" {
		found = append(found, coordinates{parts["group"], parts["name"], parts["version"], parts["classifier"]})
	}
	return found
}

// bootVersion returns that of Spring Boot's plugin, which brings in the BOM of the same version.
func (g *gradleBuild) bootVersion(script string) string {
	if m := gradleSyntax().boot.FindStringSubmatch(script); m != nil {
		return m[1]
	}
	for _, m := range gradleSyntax().plugin.FindAllStringSubmatch(script, -1) {
		plugins := g.catalog[m[1]]
		if i := slices.IndexFunc(plugins, func(c coordinates) bool { return c.group == "org.springframework.boot" }); i >= 0 {
			return plugins[i].version
		}
	}
	return ""
}
