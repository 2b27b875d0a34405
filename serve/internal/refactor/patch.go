package refactor

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/text"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/serve/internal/query"
)

// A Patch is the edits that carry out a plan, by the path that each file has today.
type Patch map[string]*FilePatch

// A FilePatch is what happens to one file.
type FilePatch struct {
	File  *graph.File
	To    string // its path afterwards
	Edits []text.Edit
	Text  string      // of a new file
	Like  *graph.File // whose line ends a new file gets; nil for one that exists
}

// Of returns the part of a file, which it adds if need be.
func (p Patch) Of(file *graph.File) *FilePatch {
	if p[file.Path] == nil {
		p[file.Path] = &FilePatch{File: file, To: file.Path}
	}
	return p[file.Path]
}

func (p Patch) replace(file *graph.File, line, col int32, old, with string) {
	f := p.Of(file)
	f.Edits = append(f.Edits, text.Edit{Line: line, Col: col, Old: old, New: with})
}

// AddTo adds the edits that give the symbols a name.
func (r *Renaming) AddTo(v *query.View, p Patch, name string) {
	old, name := query.WithoutSetterSign(r.Members[0].Name), query.WithoutSetterSign(name)
	for _, row := range slices.Concat(r.words, r.Links) {
		line := v.Text(row.File).Line(row.Line)
		before, from := splitLine(line, row.Col)
		switch {
		case slices.Contains(row.Fields, accessorMark):
			word, _ := linediff.WordAt(line, row.Col)
			p.replace(row.File, row.Line, row.Col, word, strings.TrimSuffix(word, capital(old))+capital(name))
		case slices.Contains(row.Fields, shorthandMark):
			col, was, is := r.longhand(v, &row, before, name)
			p.replace(row.File, row.Line, col, was, is)
		default:
			quotes := len(from) - len(bytes.TrimLeft(from, `"'`))
			was := old
			if word := firstWord(from[quotes:]); row.File.Lang().AnyCaseNames && strings.EqualFold(word, old) {
				was = word
			}
			p.replace(row.File, row.Line, row.Col+int32(quotes), was, name)
		}
	}
}

// longhand writes out a word that is both a key and a value, so that only one of the two changes.
func (r *Renaming) longhand(v *query.View, row *query.Row, before []byte, name string) (col int32, was, is string) {
	old := r.Members[0].Name
	key, value := old, name
	if v.IsMember(r.Members[0]) {
		key, value = name, old
	}
	markup := row.File.Lang().Markup
	isAttribute := (markup == language.Blocks || markup == language.FrontMatter) && inTag(v, row)
	switch {
	case isAttribute && bytes.HasSuffix(before, []byte("{")):
		return row.Col - 1, "{" + old, key + "={" + value
	case isAttribute:
		return row.Col, old, key + "={" + value + "}"
	case !v.IsMember(r.Members[0]) && crossesModules(v, row):
		return row.Col, old, name
	}
	return row.Col, old, key + ": " + value
}

// textBefore returns all of today's text before a row, and all from it on.
func textBefore(v *query.View, row *query.Row) (before, from []byte) {
	all := v.Text(row.File)
	head, _ := splitLine(all.Line(row.Line), row.Col)
	at := all.Start(row.Line) + len(head)
	return all.Bytes[:at], all.Bytes[at:]
}

// inTag reports whether a shorthand is an attribute, as in <A {name}> and <a bind:name>, and no key of an object.
func inTag(v *query.View, row *query.Row) bool {
	before, _ := textBefore(v, row)
	if bytes.HasSuffix(before, []byte(":")) {
		return true
	}
	before, ok := bytes.CutSuffix(before, []byte("{"))
	tag := bytes.ReplaceAll(before[bytes.LastIndexByte(before, '<')+1:], []byte("=>"), nil)
	return ok && len(tag) < len(before) && !bytes.Contains(tag, []byte(">")) && bytes.Count(tag, []byte("{")) == bytes.Count(tag, []byte("}"))
}

// crossesModules reports whether a shorthand exports or imports a name, so that its key is the symbol too:
//
//	module.exports = {name}
//	const {name} = require("./module")
func crossesModules(v *query.View, row *query.Row) bool {
	before, from := textBefore(v, row)
	open, depth := len(before)-1, 0
	for ; open >= 0 && (depth > 0 || before[open] != '{'); open-- {
		depth += bytes.Count(before[open:open+1], []byte("}")) - bytes.Count(before[open:open+1], []byte("{"))
	}
	head := bytes.TrimRight(before[:max(open, 0)], " \t\n=")
	_, after, _ := bytes.Cut(from, []byte("}"))
	isPattern := bytes.HasPrefix(bytes.TrimLeft(after, " \t\n"), []byte("="))
	return bytes.HasSuffix(head, []byte("exports")) || bytes.HasSuffix(head, []byte("export")) || isPattern && row.IsUse()
}
