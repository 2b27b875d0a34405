package typescript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/language/lexical"
)

// A targetList is every string value of a JSON value, in the order written.
// It flattens the conditions of `exports`, any of which may lead to the source.
type targetList []string

func (l *targetList) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*l = append(*l, "")
		return json.Unmarshal(data, &(*l)[len(*l)-1])
	}
	if data[0] != '{' && data[0] != '[' {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		if data[0] == '{' {
			_, err = decoder.Token() // the key
		}
		var inner targetList
		err = cmp.Or(err, decoder.Decode(&inner))
		*l = append(*l, inner...)
	}
	return err
}

// A subpathTable is the `exports` or `imports` of a package.
type subpathTable map[string][]string

func (t *subpathTable) UnmarshalJSON(data []byte) error {
	*t = subpathTable{}
	var entries map[string]targetList
	_ = json.Unmarshal(data, &entries) // anything but an object is the main entry alone
	for key, targets := range entries {
		if strings.HasPrefix(key, ".") || strings.HasPrefix(key, "#") {
			(*t)[key] = targets
		}
	}
	if len(*t) > 0 {
		return nil
	}
	var main targetList
	err := main.UnmarshalJSON(data)
	(*t)["."] = main
	return err
}

// entry finds the source behind a subpath of a package.
func (r resolution) entry(pkg *npmPackage, subpath string) string {
	targets := bestMatch(pkg.Exports, subpath)
	if subpath == "." {
		targets = slices.Concat(targets, []string{pkg.Source, pkg.Types, pkg.Typings, pkg.Module, pkg.Main, "index"})
	} else {
		targets = slices.Concat(targets, []string{subpath})
	}
	declarations := ""
	for _, target := range targets {
		if target == "" {
			continue
		}
		found := r.sourceOf(pkg.dir, target)
		if r.untyped && isDeclarationFile(found) {
			declarations = cmp.Or(declarations, found)
		} else if found != "" {
			return found
		}
	}
	return declarations
}

// sourceOf finds target, a path in the package at dir, or the source that it is
// built from. Build output is seldom in a repository, and never what a reader wants.
func (r resolution) sourceOf(dir, target string) string {
	target = path.Clean(target)
	stem := withoutOutputExtension(target)
	var candidates []string
	for _, config := range r.configs[dir] {
		if rest, ok := strings.CutPrefix(path.Join(dir, stem), config.outDir+"/"); ok && config.outDir != "" {
			candidates = append(candidates, path.Join(cmp.Or(config.rootDir, path.Join(dir, "src")), rest))
		}
	}
	exact := path.Join(dir, target)
	if first, _, _ := strings.Cut(target, "/"); first != "dist" && first != "build" {
		candidates = append(candidates, exact)
	}
	for rest, more := stem, true; more; {
		candidates = append(candidates, path.Join(dir, "src", rest), path.Join(dir, "source", rest), path.Join(dir, "lib", rest))
		if rest != stem {
			candidates = append(candidates, path.Join(dir, rest))
		}
		var first string
		first, rest, more = strings.Cut(rest, "/")
		more = more && isOutputFolder(first)
	}
	for _, candidate := range append(candidates, exact) {
		if found := cmp.Or(r.file(candidate), r.file(path.Join(candidate, "index"))); found != "" {
			return found
		}
	}
	return ""
}

func isOutputFolder(name string) bool {
	return strings.HasPrefix(name, "dist") || lexical.Among(name, "build cjs commonjs dts es esm lib mjs module out types typings umd")
}

func withoutOutputExtension(name string) string {
	for _, ext := range []string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".d", ".min", ".esm", ".cjs", ".umd"} {
		name = strings.TrimSuffix(name, ext)
	}
	return name
}

func isDeclarationFile(name string) bool {
	return strings.HasSuffix(name, ".d.ts") || strings.HasSuffix(name, ".d.mts") || strings.HasSuffix(name, ".d.cts")
}
