package refactor

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/query"
)

// A fileMove is the patch that moves a whole file, while it is put together.
type fileMove struct {
	*query.View
	*Moving
	patch Patch
	file  *graph.File // as it is today
	users []query.Row // the uses of the file and of its symbols in other files, today
	left  []query.Row
}

// Patch returns the edits that move a file or a declaration and mend the imports, and the places that they leave to a
// reader. The error says why no patch would do the whole move.
func (m *Moving) Patch(v *query.View, t query.Target) (_ Patch, left []query.Row, err error) {
	if t[0].Kind != graph.KindFile {
		if !isFileOf(v, t[0], m.To) {
			return m.declarationMove(v, t).patch()
		}
		t = query.Target{v.Symbol(v.FileOf(t[0]).Symbol)}
	}
	f := &fileMove{View: v, Moving: m, patch: Patch{}, file: v.Today(v.FileOf(t[0]))}
	for _, row := range v.Present(v.OccurrenceRows(cut(v, t).users())) {
		if change := v.Changes().Of(row.File); change != nil && v.Stale(change) {
			return nil, nil, fmt.Errorf("%s changed since indexing; run `cg index`", row.File.Path)
		}
		f.users = append(f.users, row)
	}
	for _, o := range v.OccurrencesOf(t[0].Key) {
		if o.Use == graph.UseMention {
			f.left = append(f.left, v.OccurrenceRows([]graph.Occurrence{o})...)
		}
	}
	f.patch.Of(f.file).To = m.To
	l, from := f.file.Lang(), f.file.Path
	switch staysInFolder := path.Dir(from) == path.Dir(m.To); {
	case from == m.To:
		err = errors.New("it is there already")
	case from != t[0].Path:
		err = errors.New("it was moved since indexing; run `cg index`")
	case v.FileSymbol(m.To) != nil:
		err = fmt.Errorf("%s exists, and a patch does not join files", m.To)
	case language.OfPath(m.To).Family != language.OfPath(from).Family:
		err = fmt.Errorf("%s would be in another language", m.To)
	case !f.file.IsCode():
	case l.FileOfType && path.Base(from) != path.Base(m.To):
		err = errors.New("the file must bear its type's name; rename the type")
	case l.Companions != "":
		err = errors.New("its name, its namespace and its imports follow from its path; rename a component as a type, and move the rest by hand")
	case BuildChange(f.file, m.To) != "":
		err = errors.New(BuildChange(f.file, m.To))
	case l.Targets != (language.Targets{}):
		err = f.keepNamespace()
	case l.FolderScope && staysInFolder:
	case l.FolderIsPackage:
		d := m.declarationMove(v, t)
		err = cmp.Or(d.betweenPackages(), d.addTo(f.patch, nil))
	case l.PathImports:
		err = f.mendPaths()
	case l.DottedModules:
		err = f.mendModules()
	case l.FileOfType && !l.FolderScope:
		err = f.mendPackage()
	case l.FileOfType:
		err = f.mendNamespace()
	case l.DeclaredModules:
		err = f.mendMod()
	default:
		err = errors.New("the modules of its language must be mended by hand")
	}
	return f.patch, f.left, err
}

// BuildChange says how the code of a file would be built otherwise under another name, if it would.
func BuildChange(file *graph.File, to string) string {
	switch l := file.Lang(); {
	case l.BuiltFor(file.Path) != l.BuiltFor(to):
		return fmt.Sprintf("by its name, %s is built for %s, and %s for %s", path.Base(to), l.BuiltFor(to), path.Base(file.Path), l.BuiltFor(file.Path))
	case l.FolderScope && l.IsTestFile(file.Path) != l.IsTestFile(to):
		return "one of the two names is that of a test"
	}
	return ""
}

// byHand is the error for a line that a patch cannot mend.
func byHand(file *graph.File, line int32) error {
	return fmt.Errorf("%s:%d names it in a way that must be mended by hand", file.Path, line)
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// replaceAt adds an edit of the bytes from start to end of a file's text of today, which lie in one line.
func (f *fileMove) replaceAt(file *graph.File, start, end int, with string) {
	text := f.Text(file).Bytes
	if old := string(text[start:end]); old != with {
		line, col := positionOf(text, start)
		f.patch.replace(file, line, col, old, with)
	}
}

// filesOfUsers returns the files that use the moved one, in order.
func (f *fileMove) filesOfUsers() (files []*graph.File) {
	for _, row := range f.users {
		if len(files) == 0 || files[len(files)-1].Path != row.File.Path {
			files = append(files, row.File)
		}
	}
	return files
}

// movedName returns what a dotted name that ends as the old path does becomes at the new one:
// a.c for a.b, if src/a/b moves to src/a/c. It is false if that is no name.
func movedName(name, from, to string) (string, bool) {
	root, ok := strings.CutSuffix("/"+from, "/"+strings.ReplaceAll(name, ".", "/"))
	rest, isBelow := strings.CutPrefix("/"+to, root+"/")
	for part := range strings.SplitSeq(rest, "/") {
		ok = ok && part != "" && part[0] > '9' && strings.TrimFunc(part, lines.InName) == ""
	}
	return strings.ReplaceAll(rest, "/", "."), ok && isBelow
}
