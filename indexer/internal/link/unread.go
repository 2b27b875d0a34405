package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// notePresent records each dependency in which the indexer found an imported module.
func (l *linker) notePresent(f *file) {
	if f.document == nil || !f.parsed.Rules.ResolvesImports {
		return
	}
	all := f.document.Occurrences
	for id := range f.parsed.Exprs {
		e := &f.parsed.Exprs[id]
		if e.Op != syntax.Import {
			continue
		}
		i, _ := slices.BinarySearchFunc(all, e.End, func(o scipread.Occurrence, end int32) int { return cmp.Compare(o.Start, end) })
		if i == 0 || all[i-1].End != e.End || l.global(f, all[i-1]) == nil {
			continue
		}
		if s := l.program.Resolve(f.parsed, syntax.ExprID(id)).Symbol; s != nil && s.External() {
			l.present[s.Package] = true
		}
	}
}

// noteImports records those of a file's imports that lead to nothing that was read.
func (l *linker) noteImports(f *file) {
	if f.Cause == graph.Fixture || f.Flags&graph.Vendored != 0 {
		return
	}
	for id := range f.parsed.Exprs {
		e := &f.parsed.Exprs[id]
		if e.Op != syntax.Import || e.Flags&syntax.Silent != 0 {
			continue
		}
		s := l.program.Resolve(f.parsed, syntax.ExprID(id)).Symbol
		if s != nil && (!s.External() || l.present[s.Package] || f.Lang().MayBeStandard(s.Package)) {
			continue
		}
		if alias, remedy := f.parsed.Stray(e); alias != "" {
			l.noteUnread(f, unreadKey{graph.UnresolvedImport, alias, 0, remedy})
			if s != nil {
				f.falseDependencies = append(f.falseDependencies, s.Package)
			}
		} else if s != nil && f.parsed.Precise && !f.complete && !f.parsed.Rules.NotesMissing {
			l.noteMissing(f, s)
		}
	}
}

// noteErrors lists the files in which the compiler found errors.
func (l *linker) noteErrors(f *file) {
	if f.document != nil && f.document.Faulty {
		l.noteUnread(f, unreadKey{graph.CompileErrors, f.Path, f.Unit, graph.CompileErrors.Remedy()})
	}
}

type unreadKey struct {
	cause  graph.Cause
	name   string
	unit   int
	remedy string
}

func (l *linker) noteMissing(f *file, s *resolve.Symbol) {
	l.noteUnread(f, unreadKey{graph.MissingDeps, f.parsed.Steps().Distribution(s.Package), f.Unit, ""})
}

func (l *linker) noteUnread(f *file, key unreadKey) {
	if files := l.unread[key]; len(files) == 0 || files[len(files)-1] != f.Path {
		l.unread[key] = append(files, f.Path)
	}
}

// addUnread lists what was noted. A package counts where a call went to a missing one:
// what is imported only for its effect, as a style sheet is, hides nothing.
func (l *linker) addUnread() {
	g := l.graph
	keys := slices.SortedFunc(maps.Keys(l.unread), func(a, b unreadKey) int {
		return cmp.Or(cmp.Compare(b.cause, a.cause), a.unit-b.unit, strings.Compare(a.name, b.name), strings.Compare(a.remedy, b.remedy))
	})
	for _, key := range keys {
		if key.cause == graph.MissingDeps && g.Units[key.unit-1].Cause != graph.MissingDeps && !l.file(l.unread[key][0]).parsed.Rules.NotesMissing {
			continue
		}
		g.Unread = append(g.Unread, graph.Unread{Cause: key.cause, Name: key.name, Unit: key.unit, Remedy: key.remedy,
			Files: sortedSet(l.unread[key], strings.Compare)})
		for _, path := range g.Unread[len(g.Unread)-1].Files {
			if unit := l.file(path).Unit; unit != 0 && g.Units[unit-1].Status == graph.Indexed {
				g.Units[unit-1].Status, g.Units[unit-1].Cause = graph.Partial, key.cause
			}
		}
	}
}
