package apidiff

import (
	"maps"
	"path"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text/lines"
)

// editExports leads the exports of symbols that have moved to their new places, and follows the edited statements.
func (ed *editor) editExports() {
	moved := map[string]graph.Key{}
	for _, s := range ed.guessed {
		moved[s.Qualified] = s.Key
	}
	for holder, all := range ed.exports {
		for i, e := range all {
			if gone := ed.indexed.symbols[e.Symbol]; gone != nil && ed.symbols[e.Symbol] == nil && moved[gone.Qualified] != 0 {
				all = slices.Clone(all)
				all[i].Symbol, ed.exports[holder] = moved[gone.Qualified], all
			}
		}
	}
	for _, f := range ed.edited {
		if f.Lang().Headers.Passes != "" {
			ed.editStatements(f)
		}
	}
}

func (ed *editor) editStatements(f *file) {
	was, is := header.Passes(f.Lang(), string(f.edit.Lines.Old.Bytes)), header.Passes(f.Lang(), string(f.text.Bytes))
	isDropped := func(p header.Pass) bool { return slices.Contains(was, p) && !slices.Contains(is, p) }
	dropsName := func(name string) bool {
		return slices.ContainsFunc(was, func(p header.Pass) bool { return p.Name == name && isDropped(p) })
	}
	all := where(ed.exports[f.Symbol], func(e graph.Export) bool {
		if from := ed.indexed.symbols[e.Symbol]; from != nil && e.Name == graph.ExportAll {
			return !isDropped(header.Pass{Name: e.Name, Original: moduleName(from), Module: true})
		}
		return !dropsName(e.Name) && (lines.Spells(f.text.Bytes, e.Name) || !lines.Spells(f.edit.Lines.Old.Bytes, e.Name))
	})
	for _, s := range ed.members[f.Symbol] {
		switch h := ed.header(s); {
		case dropsName(s.Name) && !h.Exported(nil):
			s.Flags &^= graph.Exported
		case h.Has("export") && h.Has("default") && s.Name != graph.ExportDefault:
			all = where(all, func(e graph.Export) bool { return e.Name != graph.ExportDefault })
			all = append(all, graph.Export{Holder: f.Symbol, Name: graph.ExportDefault, Symbol: s.Key})
		}
	}
	for _, p := range is {
		if slices.Contains(was, p) {
			continue
		}
		e := graph.Export{Holder: f.Symbol, Name: p.Name, Incidental: f.Lang().Indented && path.Base(f.Path) != f.Lang().Loading.FolderFile}
		if source := ed.sourceOf(f, p); source != nil {
			e.Symbol = source.Key
		} else {
			e.Passed = graph.Import{Module: "?", Name: p.Original}
		}
		all = append(all, e)
	}
	ed.exports[f.Symbol] = all
}

// moduleName returns the word by which a statement names a file or a module.
func moduleName(s *graph.Symbol) string {
	switch {
	case s.Kind != graph.KindFile:
		return s.Name
	case lexical.Among(stem(s.Path), "index mod __init__"):
		return path.Base(path.Dir(s.Path))
	}
	return stem(s.Path)
}

// sourceOf returns what a new statement passes on: the symbol or file of that name that lies nearest.
func (ed *editor) sourceOf(f *file, p header.Pass) (best *graph.Symbol) {
	if ed.tops == nil {
		ed.tops = map[header.Pass][]*graph.Symbol{}
		for _, key := range slices.Sorted(maps.Keys(ed.symbols)) {
			s := ed.symbols[key]
			at := header.Pass{Original: s.Qualified}
			if s.Kind == graph.KindFile {
				at = header.Pass{Original: moduleName(s), Module: true}
			}
			ed.tops[at] = append(ed.tops[at], s)
		}
	}
	p.Name = ""
	shared := func(s *graph.Symbol) (n int) {
		for n < min(len(s.Path), len(f.Path)) && s.Path[n] == f.Path[n] {
			n++
		}
		return n
	}
	for _, s := range ed.tops[p] {
		if ed.files[s.File].Lang().Family == f.Lang().Family && (best == nil || shared(s) > shared(best)) {
			best = s
		}
	}
	return best
}
