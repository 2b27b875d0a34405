package golang

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
)

// packages maps import paths to folders, by the repository's go.mod files.
type packages struct {
	paths   map[string]string   // module path by folder
	folders map[string][]string // the reverse; copies of a module share a path
	hasCode map[string]bool
}

func newPackages(tree *repo.Tree) *packages {
	p := &packages{paths: map[string]string{}, folders: map[string][]string{}, hasCode: map[string]bool{}}
	var loose []string
	for _, f := range tree.Files {
		if path.Base(f.Path) == "go.mod" {
			p.add(path.Dir(f.Path), modfile.ModulePath(f.Text))
		}
	}
	for _, f := range tree.Files {
		if path.Ext(f.Path) == ".go" {
			p.hasCode[path.Dir(f.Path)] = true
			if p.moduleOf(path.Dir(f.Path)) == "" {
				loose = append(loose, f.Path)
			}
		}
	}
	if len(loose) > 0 {
		p.add(".", guessModulePath(tree, loose))
	}
	return p
}

func (p *packages) add(dir, module string) {
	if module == "std" { // the standard library's packages have no prefix
		module = ""
	}
	p.paths[dir], p.folders[module] = module, append(p.folders[module], dir)
}

// moduleOf returns the folder of the module that holds dir, or "".
func (p *packages) moduleOf(dir string) string {
	for ; ; dir = path.Dir(dir) {
		if _, ok := p.paths[dir]; ok {
			return dir
		}
		if dir == "." {
			return ""
		}
	}
}

// Place puts a command or an external test in a scope of its own, because
// nothing can import it and it may share a folder with a package.
func (p *packages) Place(file, declared string) resolve.Place {
	dir := path.Dir(file)
	root := p.moduleOf(dir)
	place := resolve.Place{Package: path.Join(p.paths[root], strings.TrimPrefix(dir+"/", root+"/")), Scope: dir}
	if declared == "main" || strings.HasSuffix(declared, "_test") && strings.HasSuffix(file, "_test.go") {
		place.Scope += " " + declared
	}
	return place
}

// Find takes the longest module path that the import starts with, and the
// importer's own module among copies.
func (p *packages) Find(from, imported string) resolve.Location {
	own := p.moduleOf(path.Dir(from))
	if dir := path.Join(own, "vendor", imported); p.hasCode[dir] {
		return resolve.Location{Scope: dir}
	}
	for prefix := imported; ; prefix = prefix[:max(strings.LastIndexByte(prefix, '/'), 0)] {
		var found string
		for _, root := range p.folders[prefix] {
			if dir := path.Join(root, imported[len(prefix):]); p.hasCode[dir] && (found == "" || root == own) {
				found = dir
			}
		}
		if found != "" {
			return resolve.Location{Scope: found}
		}
		if prefix == "" {
			return resolve.Location{External: imported}
		}
	}
}
