package typescript

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text/lines"
)

// virtualModules are the first segments of what frameworks make up at build time. No file is meant.
const virtualModules = "$app $env $service-worker #app #build #components #i18n #imports ~icons ~pages ~partytown"

// Stray finds the alias behind a specifier that only a bundler could resolve, and
// the setting that would tell cg of it.
func (m moduleFinder) Stray(from, specifier string) (alias, remedy string) {
	specifier, _, _ = strings.Cut(specifier, "?")
	first, rest, _ := strings.Cut(specifier, "/")
	if first == "" || isRelative(specifier) || strings.Contains(first, ":") || lexical.Among(first, virtualModules) ||
		m.Resolve(from, specifier) != "" || m.isAccountedFor(path.Dir(from), specifier) || m.aliased(from, specifier) != "" {
		return "", ""
	}
	project := path.Dir(from)
	for project != "." && m.packages[project] == nil && m.configs[project] == nil {
		project = path.Dir(project)
	}
	// No package can be named like most of these.
	sure := strings.ContainsAny(first[:1], "#~$") || first == "@" || first[0] == '@' && rest == "" || m.isBundlerAlias(project, first)
	target := m.guessTarget(project, first, rest, sure)
	if target == "" && (!sure || first[0] == '#' || isAsset(specifier)) { // "#" is how plugins name the modules that they make up
		return "", ""
	}
	alias, hint := first, ""
	if target == "" {
		target, hint = "PATH", ", with the path that the bundler gives it"
	} else if target != "." {
		target = "./" + target
	}
	if rest != "" {
		alias, target = alias+"/*", target+"/*"
	}
	// A file of its own changes no build, and is bound by no baseUrl.
	config := "tsconfig.cg.json"
	if m.configs[project] == nil && slices.Contains(scriptExtensions(), path.Ext(from)) {
		config = "jsconfig.json"
	}
	return alias, fmt.Sprintf(`in %s, set {"compilerOptions": {"paths": {%q: [%q]}}}%s`, path.Join(project, config), alias, target, hint)
}

// isBundlerAlias reports whether the configuration of a project's bundler spells a word among its aliases.
func (m *Modules) isBundlerAlias(project, word string) bool {
	for bundler := range strings.FieldsSeq("vite vitest webpack vue svelte nuxt astro next babel craco") {
		for extension := range strings.FieldsSeq("js ts mjs mts cjs") {
			if f := m.tree.File(path.Join(project, bundler+".config."+extension)); f.HasText() {
				if _, aliases, _ := bytes.Cut(f.Text, []byte("alias")); lines.Spells(aliases, word) {
					return true
				}
			}
		}
	}
	return false
}

func isAsset(specifier string) bool {
	return lexical.Among(path.Ext(specifier), ".css .scss .sass .less .svg .png .jpg .jpeg .gif .webp .json")
}

// isAccountedFor reports whether a manifest above dir depends on what a specifier
// names, or maps it to a file that is yet to be built.
func (m *Modules) isAccountedFor(dir, specifier string) bool {
	name := packageName(specifier)
	for ; ; dir = path.Dir(dir) {
		if pkg := m.packages[dir]; pkg != nil && (bestMatch(pkg.Imports, specifier) != nil ||
			pkg.Dependencies[name]+pkg.DevDependencies[name]+pkg.PeerDependencies[name]+pkg.OptionalDependencies[name] != "") {
			return true
		}
		if slices.ContainsFunc(m.configs[dir], func(c *tsconfig) bool { return bestMatch(c.paths, specifier) != nil }) {
			return true
		}
		if dir == "." {
			return false
		}
	}
}

// guessTarget returns what an alias would have to stand for, from the project's folder,
// for the rest of its specifier to name a file. A name that could be a package's must
// also be that of a folder.
func (m *Modules) guessTarget(project, alias, rest string, sure bool) string {
	word := strings.TrimLeft(alias, "@#~$")
	var targets []string
	for _, base := range []string{"src", ".", "app", "src/app", "src/lib", "lib", "resources/js"} {
		if word != "" {
			targets = append(targets, path.Join(base, word))
		}
		if sure && rest != "" {
			targets = append(targets, base)
		}
	}
	for _, target := range targets {
		found := m.anyModule(path.Join(project, target, rest))
		switch {
		case found == "" || !sure && rest == "" && m.packages[project] == nil:
		case rest == "" && unit.Within(found, project):
			return strings.TrimPrefix(found, project+"/")
		default:
			return target
		}
	}
	// The file may be one that is generated, in a folder that is there.
	if folder, _, nested := strings.Cut(rest, "/"); sure && nested {
		for _, target := range targets {
			if len(m.tree.Under(path.Join(project, target, folder))) > 0 {
				return target
			}
		}
	}
	return ""
}

// anyModule also finds a component whose extension is left out, as a bundler may allow.
func (m *Modules) anyModule(target string) string {
	r := resolution{Modules: m}
	return cmp.Or(r.fileOrFolder(target), r.file(target+".vue"), r.file(target+".svelte"), r.file(target+"/index.vue"))
}
