package review

import (
	"bytes"
	"cmp"
	"path"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/apidiff"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/query"
)

// manifests name a package or say what it offers.
const manifests = "go.mod package.json pyproject.toml setup.py setup.cfg Cargo.toml"

// API judges what the edits of a checkout or a diff do to the repository's packages. The graph may be from before them or after.
func API(v *query.View, edits []Edit) (*apidiff.Report, error) {
	var before, after []apidiff.Edit
	var notes []string
	isApplied := false
	for _, e := range edits {
		name := e.Path()
		switch isCode := language.OfPath(name).Known(); {
		case lexical.Among(path.Base(name), manifests) && e.Old != nil:
			notes = append(notes, "a new name or entry point in "+name+" is not judged; give an artifact from before as --base")
		case !isCode:
		case e.Lines == nil && e.New == nil:
			after = append(after, apidiff.Edit{Indexed: e.Indexed})
		case e.Lines == nil:
			notes = append(notes, "what "+name+" breaks is not known: "+e.Opaque)
		default:
			was, is := sideOf(v, &e, e.Old, e.Lines.Old), sideOf(v, &e, e.New, e.Lines.New)
			before, after, isApplied = append(before, was...), append(after, is...), isApplied || was != nil
		}
	}
	report := new(apidiff.Report)
	if before != nil || after != nil {
		indexed, err := apidiff.Read(v.DB.Local.DB)
		if err != nil {
			return nil, err
		}
		if report, err = apidiff.Compare(indexed.With(before), indexed.With(after)); err != nil {
			return nil, err
		}
	}
	if isApplied && report.Breaks != nil {
		notes = append(notes, "the graph is not from before the diff, so broken lines elsewhere may be missing; give an artifact from before as --base")
	}
	report.Notes = append(report.Notes, notes...)
	return report, nil
}

// sideOf returns how one side of an edit differs from the graph, if it does.
func sideOf(v *query.View, e *Edit, file *graph.File, text *lines.Text) []apidiff.Edit {
	indexed := new(lines.Text)
	if e.Indexed != nil {
		if indexed = v.IndexedText(e.Indexed.Key); indexed.Count() == 0 {
			indexed = e.Lines.Old
		}
	}
	if file == nil && e.Indexed == nil || file != nil && e.Indexed != nil && file.Path == e.Indexed.Path && bytes.Equal(indexed.Bytes, text.Bytes) {
		return nil
	}
	return []apidiff.Edit{{Indexed: e.Indexed, File: file, Lines: linediff.Of(language.OfPath(cmp.Or(file, e.Indexed).Path).Name, indexed, text)}}
}
