package swift

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// targetParents are the folders in which SwiftPM looks for a target by its name.
var targetParents = []string{"Sources", "Source", "src", "srcs", "Tests", "Plugins"}

var (
	manifestName = lazyregexp.New(`^Package(@swift-[\d.]+)?\.swift$`)
	toolsVersion = lazyregexp.New(`(?i)//\s*swift-tools-version:\s*(\d+(?:\.\d+){0,2})`)
	defineCall   = lazyregexp.New(`\.define\(\s*"(\w+)"\s*\)`) // one with a condition is left out
)

// A declared is what a manifest's literals say of a target. Paths are from the repository's root.
type declared struct {
	target
	only, excluded []string
}

// addPackages makes a target of each manifest, of each that it declares, and of each other folder where SwiftPM would look.
func (all *targets) addPackages(files []string) {
	packages, tools := map[string]bool{}, map[string]string{}
	byFolder := map[string][]*declared{}
	for _, file := range files {
		version := toolsVersion().FindSubmatch(all.tree.File(file).Text[:min(len(all.tree.File(file).Text), 1<<12)])
		if !manifestName().MatchString(path.Base(file)) || version == nil && !slices.Contains(all.imports[file], "PackageDescription") {
			continue
		}
		dir := path.Dir(file)
		packages[dir], tools[dir] = true, "5.9"
		if version != nil {
			tools[dir] = string(version[1])
		}
		all.add(&target{module: "Manifest", files: []string{file}, tools: tools[dir]})
		if path.Base(file) == "Package.swift" {
			for _, d := range readManifest(dir, all.tree.File(file).Text, files) {
				byFolder[d.folder] = append(byFolder[d.folder], d)
			}
		}
	}
	for _, file := range files {
		root := unit.Nearest(packages, path.Dir(file))
		if all.of[file] != nil || !packages[root] {
			continue
		}
		if d := all.owner(file, root, byFolder); d != nil {
			d.files = append(d.files, file)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		for _, d := range byFolder[folder] {
			if d.defines = append(d.defines, "SWIFT_PACKAGE"); len(d.files) > 0 {
				all.add(&d.target)
			}
			if slices.Contains(d.imports, "PackagePlugin") {
				d.tools = tools[unit.Nearest(packages, d.folder)]
			}
		}
	}
}

// owner returns the target of a file in the package at root, or nil. It notes a file that its target excludes.
func (all *targets) owner(file, root string, byFolder map[string][]*declared) *declared {
	holds := func(name string) bool { return unit.Within(file, name) }
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		for _, d := range byFolder[dir] {
			if !slices.ContainsFunc(d.excluded, holds) && (d.only == nil || slices.ContainsFunc(d.only, holds)) {
				return d
			}
		}
		if byFolder[dir] != nil {
			if dir != root { // what lies beside a package's one target may be another project's
				all.excluded[file] = true
			}
			return nil
		}
		if dir == root {
			break
		}
	}
	parts := strings.Split(strings.TrimPrefix(file, root+"/"), "/")
	if len(parts) < 3 || !slices.Contains(targetParents, parts[0]) {
		return nil
	}
	d := &declared{target: target{module: parts[1], folder: path.Join(root, parts[0], parts[1])}}
	byFolder[d.folder] = []*declared{d}
	return d
}

// CheckManifest fails for a Package.swift that parses only in part, since some of its targets may then be lost.
func CheckManifest(name string, text []byte) error {
	if f, _ := syntax.Attempt(func() *syntax.File { return Parse(name, text) }); f != nil && f.Broken {
		return errors.New("it has a syntax error")
	}
	return nil
}

// readManifest finds the calls such as .target(name: "A", path: "B"), and takes their literal arguments. Nothing is run.
func readManifest(root string, text []byte, files []string) (found []*declared) {
	w := &cst.Walker{}
	var visit func(n *cst.Node)
	visit = func(n *cst.Node) {
		callee := w.Str(n.At(0))
		if !n.Is("call_expression") || !slices.Contains([]string{".target", ".executableTarget", ".testTarget", ".macro", ".plugin"}, strings.TrimPrefix(callee, "Target")) {
			for _, kid := range n.Kids {
				visit(kid)
			}
			return
		}
		arguments := map[string]*cst.Node{}
		for _, argument := range n.At(1).At(0).All("value_argument") {
			arguments[w.Str(argument.Get("name"))] = argument.Get("value")
		}
		if d := declare(w, root, arguments, files, strings.HasSuffix(callee, ".testTarget")); d != nil {
			found = append(found, d)
		}
	}
	syntax.Attempt(func() *syntax.File { // the syntax pass reports one that is refused
		visit(w.Begin(&parser, "Package.swift", text, nil))
		return nil
	})
	return found
}

// declare returns nil for a target whose name or place is computed.
func declare(w *cst.Walker, root string, arguments map[string]*cst.Node, files []string, isTest bool) *declared {
	literal := func(n *cst.Node) string {
		if !n.Is("line_string_literal") || strings.Contains(w.Str(n), `\`) {
			return ""
		}
		return strings.Trim(w.Str(n), `"`)
	}
	d := &declared{target: target{module: literal(arguments["name"])}}
	if given := literal(arguments["path"]); given != "" || w.Str(arguments["path"]) == `""` {
		d.folder = path.Join(root, given)
	} else if arguments["path"] == nil {
		d.folder = defaultFolder(root, d.module, files, isTest)
	}
	if d.module == "" || d.folder == "" {
		return nil
	}
	paths := func(list *cst.Node) (names []string) {
		for _, item := range list.All("line_string_literal") {
			names = append(names, path.Join(d.folder, cmp.Or(literal(item), "?")))
		}
		return names
	}
	d.only, d.excluded = paths(arguments["sources"]), paths(arguments["exclude"])
	for _, match := range defineCall().FindAllStringSubmatch(w.Str(arguments["swiftSettings"]), -1) {
		d.defines = append(d.defines, match[1])
	}
	return d
}

// defaultFolder returns the folder of a target's name, else a parent with sources of its own, as a package's only target may have.
func defaultFolder(root, name string, files []string, isTest bool) string {
	below := func(folder string) []string {
		from, _ := slices.BinarySearch(files, folder+"/")
		to, _ := slices.BinarySearch(files, folder+"0") // the character after the slash
		return files[from:to]
	}
	for _, parent := range targetParents {
		if folder := path.Join(root, parent, name); len(below(folder)) > 0 {
			return folder
		}
	}
	for _, parent := range targetParents {
		folder := path.Join(root, parent)
		if isTest == (parent == "Tests") && slices.ContainsFunc(below(folder), func(file string) bool { return path.Dir(file) == folder }) {
			return folder
		}
	}
	return ""
}
