package reach

import (
	"bytes"
	"path"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

// Some code runs because its file is loaded, and nothing calls it: Go's init, the
// initialiser of a variable, a module's top-level statements.

const loads = "loads"

func (w *walk) isInit(s *graph.Symbol) bool {
	return s.Kind == graph.KindFunction && lexical.Among(s.Qualified, w.FileOf(s).Lang().Loading.Init)
}

func isGlobal(s *graph.Symbol) bool {
	return (s.Kind == graph.KindVariable || s.Kind == graph.KindConstant) && s.Qualified == s.Name && !s.External()
}

// A start is a file whose loading runs some nodes of the walk.
type start struct {
	from *Reached
	runs []node
}

// starts returns those among some symbols that loading runs, or whose code runs a symbol of the walk then.
func (w *walk) starts(all []Reached) (starts []start) {
	for i := range all {
		r := &all[i]
		var runs []node
		switch {
		case w.isInit(r.Symbol), r.Kind == graph.KindFunction && w.running && lexical.Among(r.Qualified, w.FileOf(r.Symbol).Lang().Loading.Serves):
			runs = []node{{key: r.Key}}
		case (r.Kind == graph.KindFile || isGlobal(r.Symbol) && w.running) && w.FileOf(r.Symbol).Lang().Loading.Runs,
			w.running && r.Distance > 0 && (w.isDecoratedOnLoad(r.Symbol) || w.isDeclaredOnLoad(r)):
			runs = w.runOnLoad(r)
		}
		if runs != nil {
			starts = append(starts, start{r, runs})
		}
	}
	return starts
}

// isDecoratedOnLoad reports whether loading a symbol's file runs its decorators. Those of a test are left to it.
func (w *walk) isDecoratedOnLoad(s *graph.Symbol) bool {
	return s.Flags&graph.Decorated != 0 && s.Kind == graph.KindFunction && s.Qualified == s.Name && !query.IsTest(s) && w.FileOf(s).Lang().Loading.Runs
}

// isDeclaredOnLoad reports whether loading a file runs the calls in a class's decorators and body, or in a static field.
func (w *walk) isDeclaredOnLoad(r *Reached) bool {
	class := r.Symbol
	if r.Kind == graph.KindField && r.Flags&graph.Static != 0 {
		class = w.Symbol(r.Parent)
	}
	return class.Kind == graph.KindClass && class.Qualified == class.Name && !class.External() && w.FileOf(class).Lang().Loading.Runs
}

func (w *walk) runOnLoad(r *Reached) (runs []node) {
	calls := w.OccurrencesWithin(r.Key)
	calls = slices.DeleteFunc(calls, func(o graph.Occurrence) bool {
		return o.Use != graph.UseCall || r.Kind == graph.KindFunction && o.Line >= r.Line || w.isPutOff(r.Symbol, &o)
	})
	if r.Distance > 0 {
		for _, o := range calls {
			for _, n := range []node{{key: o.Symbol}, {o.Symbol, overridden}, {o.Symbol, constructed}} {
				if w.followed[n] || n.role == itself && w.seen[n.key] {
					runs = append(runs, n)
				}
			}
		}
		return runs
	}
	// A value that only a library makes matters to those who read it, if anyone does.
	if slices.ContainsFunc(calls, func(o graph.Occurrence) bool { return r.Kind == graph.KindFile || !w.Symbol(o.Symbol).External() }) ||
		r.Kind != graph.KindFile && (len(calls) > 0 || w.edited) && len(w.OccurrencesOf(r.Key)) == 0 {
		return []node{{key: r.Key}}
	}
	return nil
}

// isPutOff reports whether a call at the top level stands in a function that has no name,
// or in code that only a program's main file runs.
func (w *walk) isPutOff(in *graph.Symbol, call *graph.Occurrence) bool {
	const longest = 200 // lines of a statement
	text, first := w.IndexedText(call.File), call.Line
	if last := bytes.TrimRight(text.Line(in.EndLine), "; "); in.Kind != graph.KindFile && (bytes.HasSuffix(last, []byte("}()")) || bytes.HasSuffix(last, []byte(")()"))) {
		return false // it is called at once
	}
	for first > max(call.Line-longest, 1) && !StartsStatement(text.Line(first)) {
		first--
	}
	line := text.Line(call.Line)
	before := slices.Concat(text.Range(first, call.Line-1), []byte("\n"), line[:min(max(int(call.Col)-1, 0), len(line), 1000)])
	return slices.ContainsFunc([]string{"func(", "function", "=>", "lambda", " do\n", " do |", "__main__", "require.main", "__FILE__"},
		func(mark string) bool { return bytes.Contains(before, []byte(mark)) })
}

// StartsStatement reports whether a line is the first of a statement at the top level, going by its indent.
func StartsStatement(line []byte) bool {
	return len(line) > 0 && !bytes.ContainsAny(line[:1], " \t)]}{") && string(line) != "end"
}

// A loading is the graph of what is loaded together. Its units are files, or Go's
// packages and their tests, each under the key of its first file.
type loading struct {
	unit    map[graph.FileKey]graph.FileKey
	files   map[graph.FileKey][]*graph.File
	loaders map[graph.FileKey][]graph.FileKey // for a unit, the files that load it
}

// loadingOf returns the loading of some repositories.
func loadingOf(v *query.View, members ...*joined.Member) *loading {
	l := &loading{map[graph.FileKey]graph.FileKey{}, map[graph.FileKey][]*graph.File{}, map[graph.FileKey][]graph.FileKey{}}
	for _, m := range members {
		l.addFiles(v.FilesOf(m))
	}
	for _, m := range members {
		for _, d := range v.DependenciesOf(m) {
			l.add(l.unit[d.To], d.From)
		}
	}
	return l
}

func (l *loading) add(loaded, loader graph.FileKey) {
	if loaded != 0 && loaded != l.unit[loader] {
		l.loaders[loaded] = append(l.loaders[loaded], loader)
	}
}

// addFiles adds the units of one repository, and what their places make them load.
func (l *loading) addFiles(files []graph.File) {
	named := map[string]graph.FileKey{}
	for i := range files {
		f := &files[i]
		name := f.Path
		if f.Lang().FolderIsPackage {
			if name = path.Dir(f.Path) + "/"; f.Flags&graph.TestFile != 0 {
				name += "/test"
			}
		}
		if named[name] == 0 {
			named[name] = f.Key
		}
		l.unit[f.Key], l.files[named[name]] = named[name], append(l.files[named[name]], f)
	}
	for i := range files {
		f, rules := &files[i], files[i].Lang().Loading
		if f.Lang().FolderIsPackage {
			l.add(named[path.Dir(f.Path)+"/"], f.Key)
		}
		for dir, last := path.Dir(f.Path), ""; dir != last && rules.FolderFile != ""; dir, last = path.Dir(dir), dir {
			l.add(named[path.Join(dir, rules.FolderFile)], f.Key)
			if f.Flags&graph.TestFile != 0 {
				l.add(named[path.Join(dir, rules.TestFolderFile)], f.Key)
			}
		}
	}
}

// load adds the tests that load the starts, from a distance on; and unless the walk follows
// only what runs, the files that import them.
func (w *walk) load(starts []start, distance, depth int) {
	if len(starts) == 0 {
		return
	}
	loaders := query.Where(w.DB.Members, func(m *joined.Member) bool {
		return slices.ContainsFunc(starts, func(s start) bool { return w.DB.Reaches(m, w.DB.MemberOf(s.from.Key)) })
	})
	l, via := loadingOf(w.View, loaders...), map[graph.FileKey]*Reached{}
	add := func(s *graph.Symbol, from *Reached, distance int) {
		if !w.seen[s.Key] && (depth == 0 || distance <= depth) {
			w.seen[s.Key] = true
			w.found = append(w.found, Reached{Symbol: s, Distance: distance, Via: from.Key, Reason: loads, Confidence: graph.Inferred})
		}
	}
	loaded := func(unit graph.FileKey) node { return node{w.File(unit).Symbol, loadedWith} }
	var level []graph.FileKey
	for _, s := range starts {
		unit := l.unit[s.from.File]
		for _, n := range s.runs {
			w.record(loaded(unit), n)
		}
		if via[unit] == nil {
			via[unit], level = s.from, append(level, unit)
		}
	}
	for first := distance; len(level) > 0; {
		var next []graph.FileKey
		for _, unit := range level {
			for _, f := range l.files[unit] {
				if f.Flags&graph.TestFile == 0 {
					continue
				}
				for _, test := range query.Where(w.SymbolsIn(f.Key), query.IsTest) {
					w.record(node{key: test.Key}, loaded(unit))
					add(test, via[unit], max(distance-1, first))
				}
			}
			for _, file := range l.loaders[unit] {
				loader := l.unit[file]
				if w.record(loaded(loader), loaded(unit)); via[loader] != nil {
					continue
				}
				if via[loader], next = via[unit], append(next, loader); !w.running && w.File(file).Flags&graph.TestFile == 0 {
					add(w.Symbol(w.File(file).Symbol), via[unit], distance)
				}
			}
		}
		level, distance = next, distance+1
	}
}
