// Package entries finds where code is started from outside: commands, routes, jobs,
// tasks, event handlers and main functions. docs/analysis.md says what is recognised.
package entries

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
)

type finder struct {
	*values.Reader
	parsed   syntax.Files
	files    []*graph.File
	packages []string // of the dependencies
	found    []graph.Entry
}

// Find returns the entry points in some files of a graph that has its signals, by position.
func Find(g *graph.Graph, parsed syntax.Files, files []*graph.File) []graph.Entry {
	x := &finder{Reader: values.NewReader(g, parsed), parsed: parsed}
	for _, f := range files {
		if parsed[f.Path] != nil {
			x.files = append(x.files, f)
		}
	}
	for i := range g.Symbols {
		if s := &g.Symbols[i]; s.External() && g.Symbols[max(i-1, 0)].Path != s.Path {
			x.packages = append(x.packages, s.Path)
		}
	}
	x.findHandlers()
	x.findCommands()
	x.findWorkers()
	x.findMains()
	slices.SortStableFunc(x.found, func(a, b graph.Entry) int {
		return cmp.Or(int(a.File-b.File), int(a.Line-b.Line), int(a.Col-b.Col), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(x.found)
}

// isUnder reports whether a dependency's path is one of some modules, which spaces divide, or lies below one.
func isUnder(path, modules string) bool {
	path = strings.TrimPrefix(strings.TrimPrefix(path, graph.ExternalPrefix), "@types/")
	for module := range strings.FieldsSeq(modules) {
		if rest, ok := strings.CutPrefix(path, module); ok && (rest == "" || strings.ContainsAny(rest[:1], "/.:")) {
			return true
		}
	}
	return false
}

// uses reports whether the repository names one of some modules.
func (x *finder) uses(modules string) bool {
	return slices.ContainsFunc(x.packages, func(path string) bool { return isUnder(path, modules) })
}

// imports reports whether a file names one of some modules.
func (x *finder) imports(f *graph.File, modules string) bool {
	return slices.ContainsFunc(x.OccurrencesIn(f.Key), func(o graph.Occurrence) bool {
		return x.Symbol(o.Symbol).External() && isUnder(x.Symbol(o.Symbol).Path, modules)
	})
}

// mayBeOf reports whether a name means something in one of some modules, or nothing that is known.
func mayBeOf(name *values.Value, modules string) bool {
	s := name.Symbol()
	return s == nil || s.External() && isUnder(s.Path, modules)
}

// sites returns the places where one of some names, which spaces divide, is spelled.
func (x *finder) sites(names string) (found []*values.Value) {
	wanted := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		wanted[name] = true
	}
	for _, f := range x.files {
		if x.Spells(f, func(name string) bool { return wanted[name] }) {
			for _, name := range x.Read(f.Key).Names {
				if wanted[name.Name()] {
					found = append(found, name)
				}
			}
		}
	}
	return found
}

// at returns an entry that runs a symbol.
func at(s *graph.Symbol) graph.Entry {
	return graph.Entry{Handler: s.Key, Within: s.Key, File: s.File, Line: s.Line, Col: s.Col}
}

// stretch returns an entry that runs what is named between two offsets.
func stretch(f *values.File, start, end int32) graph.Entry {
	from, to := &values.Value{File: f, Term: syntax.Term{Start: start}}, &values.Value{File: f, Term: syntax.Term{Start: end}}
	e := graph.Entry{Within: from.Within().Key, File: f.Key}
	e.Line, e.Col = from.Position()
	e.EndLine, e.EndCol = to.Position()
	return e
}

// running returns an entry that runs what an expression names.
func running(v *values.Value) graph.Entry {
	if whole := v.Holder(); whole.Has(syntax.Pair) || whole.Has(syntax.Arguments) {
		v = whole // a name stands for its call, but spans neither that nor its receiver
	}
	return stretch(v.File, v.Start, v.End)
}

func (x *finder) add(e graph.Entry, kind graph.EntryKind, name, framework string) {
	e.Kind, e.Name, e.Framework = kind, urlpath.Shown(name), framework
	x.found = append(x.found, e)
}

// findHandlers takes the routes and the listeners from the signals. The call that registers one
// is its stretch, since that also names its middleware, or holds its code.
func (x *finder) findHandlers() {
	for _, s := range x.Signals {
		kind, ok := map[graph.Role]graph.EntryKind{graph.Serves: graph.EntryRoute, graph.Listens: graph.EntryEvent}[s.Role]
		if !ok || x.File(s.File).Flags&graph.TestFile != 0 {
			continue
		}
		e := graph.Entry{Handler: s.Symbol, Within: s.Symbol, File: s.File, Line: s.Line, Col: s.Col}
		if code := x.registration(s); code != nil {
			e = stretch(code.File, code.Start, code.End)
			if e.Within != s.Symbol {
				e.Handler = s.Symbol
			}
			e.Line, e.Col = s.Line, s.Col
		}
		x.add(e, kind, s.Topic, s.Framework)
	}
}

// registration returns the arguments of the call at a signal, or the member of an object that it stands at, or nil.
func (x *finder) registration(s graph.Signal) *values.Value {
	f := x.Read(s.File)
	here := f.At(s.Line, s.Col)
	for _, name := range f.NamesIn(here.Start, here.Start+1) {
		if name.IsCall() && name.Annotated() == nil {
			all := name.Positional()
			if len(all) > 0 && all[len(all)-1].Start >= name.Arguments().End { // a block
				return all[len(all)-1]
			}
			return name.Arguments()
		}
	}
	if pair := here.Holder(); pair.Has(syntax.Pair) && pair.Start == here.Start && pair.Holder().Has(syntax.Items) {
		return pair
	} else if pair.Has(syntax.Items) {
		for _, member := range pair.Parts() {
			if member.Start == here.Start {
				return member
			}
		}
	}
	return nil
}
