package java

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const kotlinGroup = "org.jetbrains.kotlin"

type gradlePatterns struct {
	token, assignment, variable, loop, declaration, platform, argument, named, plugin, boot, kotlin, compileSDK *regexp.Regexp
}

var gradleSyntax = sync.OnceValue(func() gradlePatterns {
	const quoted = `["']([^"'\n]*)["']`
	const version = `["']\)?\s+version[\s(]*["']`
	return gradlePatterns{
		token:      regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|//.*|(?s:/\*.*?\*/)`),
		assignment: regexp.MustCompile(`(?:(\w+)(?:["']\]?)?\s*([=:])|\bset\(\s*["'](\w+)["']\s*,)\s*(?:` + quoted + `|(\d+)\b)`),
		variable:   regexp.MustCompile(`\$\{(?:property\(["'](\w+)["']\)|[\w.]*?(\w+))\}|\$(?:\w+\.)*(\w+)`),
		loop:       regexp.MustCompile(`(?:\blistOf\(([^()]*)\)|\[([^\[\]]*)\])\s*\.(?:forEach|each)\s*\{\s*(\w+)[\s(]+it\b\)?`),
		// The arguments go on after a line that ends in a comma or an opening bracket.
		declaration: regexp.MustCompile(`\b(mavenBom|(?:\w+Implementation|implementation|\w+Api|api|\w*[cC]ompile(?:Only)?))["']?(?:[ \t,]|\(\s*)((?:[,(]\s*|[^\n;])*)`),
		platform:    regexp.MustCompile(`\b(?:val|def)\s+\w+\s*=(.*(?:latform\(|(?i:bom)\b).*)`),
		argument:    regexp.MustCompile(`["']([\w.-]+:[^"'\s]+)["']|\bkotlin\(\s*"([\w-]+)"|\bfind(Library|Bundle)\(\s*"([\w.-]+)"|\blibs\.([\w.]+\b)(?:[^(]|$|\(\))|\b(?:\w+\.)*(\w+)\s*(?:[,)]|$)`),
		named:       regexp.MustCompile(`\b(group|name|version|classifier)\s*[:=]\s*(?:` + quoted + `|(?:\w+\.)*(\w+))`),
		plugin:      regexp.MustCompile(`\blibs\.(plugins\.[\w.]+)`),
		boot:        regexp.MustCompile(`org\.springframework\.boot(?:` + version + `|:spring-boot-gradle-plugin:)([^"'\s]+)`),
		kotlin:      regexp.MustCompile(`(?:(?:kotlin\("|org\.jetbrains\.kotlin\.)[\w.-]+` + version + `|:kotlin-gradle-plugin:)([^"'\s]+)`),
		compileSDK:  regexp.MustCompile(`\bcompileSdk(?:Version)?(?:\s*\{\s*version\s*=\s*release)?[\s=(]+([\w.]+)`),
	}
})

func withoutComments(script string) string {
	return gradleSyntax().token.ReplaceAllStringFunc(script, func(token string) string {
		if token[0] == '/' {
			return ""
		}
		return token
	})
}

func (g *gradleBuild) readScript(script string) {
	syntax := gradleSyntax()
	script = withoutComments(script)
	g.readAssignments(script)
	script = syntax.loop.ReplaceAllString(g.expand(script), "$3($1$2)") // a declaration for each item of a list is one for all
	for _, m := range syntax.declaration.FindAllStringSubmatch(script, -1) {
		if m[1] == "mavenBom" || strings.Contains(m[2], "latform(") {
			g.boms = append(g.boms, g.named(m[2])...)
		} else {
			g.libraries = append(g.libraries, g.named(m[2])...)
		}
	}
	for _, m := range syntax.platform.FindAllStringSubmatch(script, -1) {
		g.boms = append(g.boms, g.named(m[1])...)
	}
	g.readPlugins(script)
	for _, m := range syntax.compileSDK.FindAllStringSubmatch(script, -1) {
		g.compileSDK = cmp.Or(g.number(m[1]), g.compileSDK)
	}
}

// readAssignments reads them twice, since a value may use one that stands in a later file.
func (g *gradleBuild) readAssignments(script string) {
	assignments := gradleSyntax().assignment.FindAllStringSubmatch(script, -1)
	for _, last := range []bool{false, true} {
		for _, m := range assignments {
			name, value := m[1]+m[3], g.expand(m[4]+m[5])
			if m[2] != ":" || name != "version" { // that one is a named argument
				g.variables[name] = value
			}
			if c := parseCoordinates(value); last && c.isFixed() {
				g.constants[name] = append(slices.Clip(g.constants[name]), c)
			}
		}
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

// number returns the value of a literal, a variable or a version of the catalog, or 0.
func (g *gradleBuild) number(expression string) int {
	expression = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(expression, ".toInteger"), ".toInt"), ".get")
	value := cmp.Or(g.variables[lastName(expression)], expression)
	if entry := g.catalog[strings.TrimPrefix(expression, "libs.")]; entry != nil {
		value = entry[0].version
	}
	n, _ := strconv.Atoi(value)
	return n
}

// named returns the artifacts in the arguments of one declaration.
func (g *gradleBuild) named(arguments string) (found []coordinates) {
	arguments, _, _ = strings.Cut(arguments, "exclude")
	for _, m := range gradleSyntax().argument.FindAllStringSubmatch(arguments, -1) {
		literal, kotlin, kind, alias, accessor, constant := m[1], m[2], m[3], m[4], m[5], m[6]
		switch {
		case literal != "":
			found = append(found, parseCoordinates(literal))
		case kotlin != "":
			found = append(found, coordinates{group: kotlinGroup, name: "kotlin-" + kotlin})
		case kind == "Bundle":
			found = append(found, g.catalog["bundles."+accessorOf(alias)]...)
		case constant != "":
			found = append(found, g.constants[constant]...)
		case len(g.catalog) == 0: // a map of the script's own is named libs
			found = append(found, g.constants[lastName(accessor)]...)
		default:
			found = append(found, g.catalog[accessorOf(alias)+strings.TrimSuffix(accessor, ".get")]...)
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

// readPlugins adds what those of Spring Boot and Kotlin bring in: the BOM of their own version, and for
// kotlin-test the part that declares its annotations. JUnit 4's and 5's declare the same.
func (g *gradleBuild) readPlugins(script string) {
	if version := g.pluginVersion(script, gradleSyntax().boot, "org.springframework.boot"); version != "" {
		g.boms = append(g.boms, coordinates{"org.springframework.boot", "spring-boot-dependencies", version, ""})
	}
	if version := cmp.Or(g.pluginVersion(script, gradleSyntax().kotlin, kotlinGroup+"."), g.catalog.versionOf("kotlin-gradle-plugin")); version != "" {
		g.boms = append(g.boms, coordinates{kotlinGroup, "kotlin-bom", version, ""})
	}
	has := func(prefix string) int {
		return slices.IndexFunc(g.libraries, func(c coordinates) bool { return c.group == kotlinGroup && strings.HasPrefix(c.name, prefix) })
	}
	if i := has("kotlin-test"); i >= 0 && has("kotlin-test-junit") < 0 {
		g.libraries = append(g.libraries, coordinates{kotlinGroup, "kotlin-test-junit", g.libraries[i].version, ""})
	}
}

// pluginVersion finds it in the script, or in the catalog's entry for a plug-in whose id starts with a prefix.
func (g *gradleBuild) pluginVersion(script string, literal *regexp.Regexp, prefix string) string {
	if m := literal.FindStringSubmatch(script); m != nil {
		return m[1]
	}
	for _, m := range gradleSyntax().plugin.FindAllStringSubmatch(script, -1) {
		if plugin := g.catalog[m[1]]; plugin != nil && strings.HasPrefix(plugin[0].group, prefix) {
			return plugin[0].version
		}
	}
	return ""
}
