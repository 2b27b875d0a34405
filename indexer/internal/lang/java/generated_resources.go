package java

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

var (
	resourceUse    = lazyregexp.New(`\b((?:[a-z]\w*\.)*)(\w*R)\.([a-z]+)\.(\w+)`)
	resourceImport = lazyregexp.New(`(?m)^\s*import\s+([\w.]+)\.R(?:\s+as\s+(\w+))?[\s;]`)
	namespace      = lazyregexp.New(`\b(?:namespace[\s=]+|<manifest\b[^>]*\bpackage\s*=\s*)["']([\w.]+)["']`)
	configField    = lazyregexp.New(`\bbuildConfigField[\s(]+["']([\w.]+(?:\[\])?)["']\s*,\s*["']([A-Za-z_]\w*)["']`)
)

// resources holds the names of resources by package, and then by type.
type resources map[string]map[string]map[string]bool

// androidSources declares, by path, the classes that the builds of some modules generate: each one's BuildConfig,
// and each R with the resources that their files name. Without them no overload that takes a resource is chosen.
func androidSources(tree *repo.Tree, b *builds, modules []string) map[string][]byte {
	sources, used := map[string][]byte{}, resources{}
	for _, module := range modules {
		dir := unit.Nearest(b.folders, module)
		if !isAndroid(tree, dir) {
			continue
		}
		script := buildScript(tree, dir)
		if m := namespace().FindStringSubmatch(script + textOf(tree, path.Join(dir, "src/main/AndroidManifest.xml"))); m != nil {
			sources[sourcePath(m[1], "BuildConfig")] = buildConfig(m[1], script)
		}
		for _, f := range repo.Shared(tree, "android resource users", func(tree *repo.Tree) map[string][]*repo.File { return resourceUsers(tree, b) })[module] {
			used.read(f.Text)
		}
	}
	for pkg, types := range used {
		sources[sourcePath(pkg, "R")] = resourceClass(pkg, types)
	}
	return sources
}

func sourcePath(pkg, class string) string {
	return path.Join(strings.ReplaceAll(pkg, ".", "/"), class+".java")
}

// resourceUsers returns the files that may name a resource, by module.
func resourceUsers(tree *repo.Tree, b *builds) map[string][]*repo.File {
	users := map[string][]*repo.File{}
	for _, f := range tree.Files {
		if ext := path.Ext(f.Path); (ext == ".java" || ext == ".kt") && bytes.Contains(f.Text, []byte("R.")) {
			module := b.moduleOf(f.Path, readHeader(f.Text).pkg)
			users[module] = append(users[module], f)
		}
	}
	return users
}

func (all resources) read(text []byte) {
	packages := map[string]string{"R": readHeader(text).pkg} // by the name that the file knows a class by
	for _, m := range resourceImport().FindAllSubmatch(text, -1) {
		if alias := string(m[2]); alias != "" {
			packages[alias] = string(m[1])
		} else {
			packages["R"] = string(m[1])
		}
	}
	for line := range bytes.Lines(text) {
		if !bytes.Contains(line, []byte("R.")) {
			continue
		}
		for _, m := range resourceUse().FindAllStringSubmatch(string(line), -1) {
			pkg, kind, name := packages[m[2]], m[3], m[4]
			if m[1] != "" && m[2] == "R" {
				pkg = strings.TrimSuffix(m[1], ".")
			}
			if pkg == "" || pkg == "android" || !slices.Contains(resourceTypes, kind) {
				continue
			}
			if all[pkg] == nil {
				all[pkg] = map[string]map[string]bool{}
			}
			if all[pkg][kind] == nil {
				all[pkg][kind] = map[string]bool{}
			}
			all[pkg][kind][name] = true
		}
	}
}

var resourceTypes = strings.Fields("anim animator array attr bool color dimen drawable font fraction id integer interpolator " +
	"layout menu mipmap navigation plurals raw string style styleable transition xml")

func resourceClass(pkg string, types map[string]map[string]bool) []byte {
	text := fmt.Appendf(nil, "package %s;\npublic final class R {\n", pkg)
	for _, kind := range slices.Sorted(maps.Keys(types)) {
		text = fmt.Appendf(text, "  public static final class %s {\n", kind)
		for _, name := range slices.Sorted(maps.Keys(types[kind])) {
			field := "int %s = 0"
			if kind == "styleable" && !strings.Contains(name, "_") { // the attributes of one are "Name_attribute"
				field = "int[] %s = {}"
			}
			text = fmt.Appendf(text, "    public static final "+field+";\n", name)
		}
		text = append(text, "  }\n"...)
	}
	return append(text, "}\n"...)
}

func buildConfig(pkg, script string) []byte {
	types := map[string]string{
		"DEBUG": "boolean", "VERSION_CODE": "int", "VERSION_NAME": "String", "APPLICATION_ID": "String",
		"LIBRARY_PACKAGE_NAME": "String", "BUILD_TYPE": "String", "FLAVOR": "String",
	}
	for _, m := range configField().FindAllStringSubmatch(script, -1) {
		types[m[2]] = m[1]
	}
	text := fmt.Appendf(nil, "package %s;\npublic final class BuildConfig {\n", pkg)
	for _, name := range slices.Sorted(maps.Keys(types)) {
		text = fmt.Appendf(text, "  public static final %s %s;\n", types[name], name)
	}
	return append(text, "}\n"...)
}
