package enrich

import (
	"bytes"
	"path"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// closedFiles says, by key, which files export to the repository alone. An export of such
// a file is dead if nothing names it; that of any other file may have users elsewhere.
//
// In an application whose package.json says "private":
//
//	main.ts     import {pad} from "./text"; pad(s)   open: nothing calls into it, so it is run from outside
//	text.ts     export pad, trim                     closed, so trim is dead
//	plugins.ts  import * as all from "./steps"       open, like main.ts
//	steps.ts    export first, second                 open: all[name] could be either
func closedFiles(g *graph.Graph, p *projects) []bool {
	called, reflected := calledFiles(g), reflectedFiles(g)
	closed := make([]bool, len(g.Files)+1)
	for i := range g.Files {
		switch f := &g.Files[i]; {
		case f.Lang().Visibility == language.ByCapital:
			closed[f.Key] = language.IsInternal(f.Path) || language.IsProgram(f.Text)
		case isModule(f):
			closed[f.Key] = called[f.Key] && !reflected[f.Key] && p.isPrivate(f) && !p.isLoadedWhole(f)
		}
	}
	return closed
}

// isModule reports whether a file is imported by its path, in a project that [projects] can describe.
func isModule(f *graph.File) bool {
	rule := f.Lang().Visibility
	return rule == language.ByManifest || rule == language.ByUnderscore
}

// isLoadedWhole reports whether something may take a module's exports without naming them.
func (p *projects) isLoadedWhole(f *graph.File) bool {
	return p.isEntryFile(f) || p.isListed(f) || path.Base(f.Path) == f.Lang().Loading.FolderFile || bytes.Contains(f.Text, []byte("export default"))
}

// calledFiles says, by key, which files have a function that another file calls, and not from a test.
func calledFiles(g *graph.Graph) []bool {
	called := make([]bool, len(g.Files)+1)
	for i := range g.Occurrences {
		o := &g.Occurrences[i]
		s := g.Symbol(o.Symbol)
		if o.Use == graph.UseCall && s.Kind == graph.KindFunction && s.File != o.File && g.File(o.File).Flags&graph.TestFile == 0 {
			called[s.File] = true
		}
	}
	return called
}

// reflection lists the ways to pick a module's export by a name that is worked out at run time.
var reflection = []string{"getattr(", "getmembers(", "globals(", "vars(", "__dict__", "* as ", "import(", "require(", "import.meta.glob", "require.context"}

// reflectedFiles says, by key, which files use [reflection], or are used by one that does.
func reflectedFiles(g *graph.Graph) []bool {
	reflects := make([]bool, len(g.Files)+1)
	for i := range g.Files {
		f := &g.Files[i]
		reflects[f.Key] = isModule(f) && containsAny(f.Text, reflection...)
	}
	reflected := slices.Clone(reflects)
	for i := range g.Occurrences {
		if o := &g.Occurrences[i]; reflects[o.File] {
			reflected[g.Symbol(o.Symbol).File] = true
		}
	}
	return reflected
}

func containsAny(text []byte, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
}
