package tool

import (
	"fmt"
	"io/fs"
	"os"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/downstream"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/refactor"
	"example.com/codegraph/serve/internal/render"
)

// moveAny moves a folder, a file or a symbol. A bare word that is both is the symbol.
func (p *plan) moveAny(target string) error {
	folder := p.Folder(target)
	t, err := p.Resolve(target)
	if folder == "" || folder == "." || p.FileSymbol(folder) != nil || err == nil && t[0].Name == target && !t[0].External() && !strings.Contains(target, "/") {
		return own((*plan).move)(p, target)
	}
	to, err := p.destination()
	if err != nil {
		return err
	}
	var files []string
	err = fs.WalkDir(os.DirFS(p.Root), folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, name)
		}
		return err
	})
	m, refusal := refactor.MoveFolder(p.View, folder, to, files)
	if refusal != nil {
		p.refuse("%v", refusal)
	}
	if err != nil {
		p.refuse("the files of %s cannot be listed; run it in their checkout, or name that with --root", folder)
	}
	p.patch = m.Patch
	p.Lines = append(p.Lines, fmt.Sprintf("move %s/ to %s/", folder, to))
	p.Fields = append(p.Fields, query.Field{Name: "target", Value: folder})
	p.section("", "imports to change", render.Edits, m.Imports)
	p.section("paths", "paths and names to check", render.Edits, query.OnePerLine(inOrder(m.Left)))
	p.warnOfGenerators(m.Imports)
	p.elsewhere(render.Edits, func(u *downstream.Users) (rows, _ []query.Row) {
		return u.Importing(query.Where(p.Files(), func(f graph.File) bool { return strings.HasPrefix(f.Path, folder+"/") })), nil
	})
	return nil
}
