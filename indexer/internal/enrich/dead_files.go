package enrich

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/language/lexical"
)

// unimportedFiles says, by key, which modules no chain of imports leads to. It suspects only
// those that do nothing when run, and that nothing could load without naming them.
func unimportedFiles(g *graph.Graph, p *projects) []bool {
	suspect := idleModules(g, p)
	uses := map[graph.FileKey][]graph.FileKey{} // key zero stands for all that is not suspect
	for i := range g.Occurrences {
		o := &g.Occurrences[i]
		if to := g.Symbol(o.Symbol).File; suspect[to] && o.Use != graph.UseMention {
			from := o.File
			if !suspect[from] {
				from = 0
			}
			uses[from] = append(uses[from], to)
		}
	}
	spare(suspect, uses, uses[0])
	if !slices.Contains(suspect, true) {
		return suspect
	}
	spare(suspect, uses, loadedUnseen(g, suspect))
	exports := make([]bool, len(g.Symbols)+1) // a framework may import them by their names alone
	for i := range g.Symbols {
		s := &g.Symbols[i]
		exports[s.Key] = suspect[s.File] && isTopLevel(g, s) && s.Flags&graph.Exported != 0 && s.Name != "default" && isPlainName(s.Name)
	}
	for _, key := range namedUnseen(g, exports) {
		spare(suspect, uses, []graph.FileKey{g.Symbol(key).File})
	}
	return suspect
}

func isTopLevel(g *graph.Graph, s *graph.Symbol) bool {
	return s.Parent != 0 && g.Symbol(s.Parent).Kind == graph.KindFile
}

// idleModules says, by key, which files are of use only to code in the repository that imports them.
func idleModules(g *graph.Graph, p *projects) []bool {
	idle, acts := make([]bool, len(g.Files)+1), make([]bool, len(g.Files)+1)
	declared := map[graph.FileKey][]graph.Span{}
	for i := range g.Symbols {
		if s := &g.Symbols[i]; !s.External() && isTopLevel(g, s) && isModule(g.File(s.File)) {
			declared[s.File] = append(declared[s.File], s.Span)
			// A decorator may register a function, in a module that is found by scanning.
			acts[s.File] = acts[s.File] || s.Flags&graph.Decorated != 0 && s.Kind == graph.KindFunction || isEntryFunction(g, g.File(s.File).Lang().Conventions, s)
		}
	}
	for key, spans := range declared {
		f := g.File(key)
		name := path.Base(f.Path)
		switch {
		case acts[key], f.Lang().Notebook, !isProduct(g, g.Symbol(f.Symbol)), f.Cause == graph.SyntaxErrors, !p.isPrivate(f) && !p.isHidden(f):
		case f.Lang().Markup != 0: // frameworks find components by their folders
		case strings.HasPrefix(name, "__"), strings.HasSuffix(name, ".pyi"), strings.Contains(name, ".d."):
		case inPackageJSON(f) && (!containsAny(f.Text, "export") || containsAny(f.Text, "declare ")):
		default:
			idle[key] = !hasStatements(f, spans) && !p.isEntryFile(f) && !p.isListed(f)
		}
	}
	return idle
}

// hasStatements reports whether a module has a line, outside its declarations, that does
// something when it is run. The spans are in order.
func hasStatements(f *graph.File, declared []graph.Span) bool {
	n, start, end, spans := int32(0), 0, 0, comments.Scan(f.Lang(), f.Text)
	for line := range bytes.Lines(f.Text) {
		n, start, end = n+1, end, end+len(line)
		for len(declared) > 0 && declared[0].EndLine < n {
			declared = declared[1:]
		}
		if spans.At(start).Start < start || len(declared) > 0 && declared[0].StartLine <= n { // it goes on with a comment, a string or a declaration
			continue
		}
		word := string(line[:nameLength(line)])
		passive := lexical.Among(word, "import from export exports module const let var") || bytes.HasPrefix(line, []byte("if TYPE_CHECKING"))
		if word != "" && !passive || bytes.HasPrefix(line, []byte("#!")) || bytes.ContainsAny(line[:1], "(;!") {
			return true
		}
	}
	return false
}

// isLoader reports whether code imports modules whose names it works out.
func isLoader(text []byte) bool {
	for _, call := range []string{"import(", "require("} {
		for _, rest, found := bytes.Cut(text, []byte(call)); found; _, rest, found = bytes.Cut(rest, []byte(call)) {
			argument, _, _ := bytes.Cut(rest[:min(len(rest), 256)], []byte(")"))
			argument = bytes.TrimSpace(argument)
			if len(argument) > 0 && (!bytes.ContainsAny(argument[:1], `"'`) || bytes.Contains(argument, []byte("+"))) {
				return true
			}
		}
	}
	return containsAny(text, "import.meta.glob", "require.context", "import_module", "importlib.util", "pkgutil", "__import__", "import_string", "runpy")
}

// loadedUnseen returns the suspects that something may load by a path that the graph did not follow.
func loadedUnseen(g *graph.Graph, suspect []bool) (loaded []graph.FileKey) {
	named, swept, loaders := namesOfPaths(g)
	for key, is := range suspect {
		if !is {
			continue
		}
		f := g.File(graph.FileKey(key))
		stem := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
		if stem == "index" {
			stem = path.Base(path.Dir(f.Path))
		}
		stem, role, _ := strings.Cut(stem, ".") // as in user.entity
		found := named[stem] != 0 && named[stem] != f.Key || swept[role] || !isPlainName(strings.ReplaceAll(stem, "-", "_"))
		for dir := f.Path; dir != "." && !found; {
			dir = path.Dir(dir)
			found = loaders[dir] || path.Base(dir) != "src" && swept[path.Base(dir)]
		}
		if found {
			loaded = append(loaded, f.Key)
		}
	}
	return loaded
}

// namesOfPaths reads all text but the imports that were followed. It returns the words that
// may be part of a path, each with the one file that has it or else -1; the words of globs and
// of loaders; and the folders of loaders.
func namesOfPaths(g *graph.Graph) (named map[string]graph.FileKey, swept, loaders map[string]bool) {
	named, swept, loaders = map[string]graph.FileKey{}, map[string]bool{}, map[string]bool{}
	followed := map[[2]int32]bool{}
	for i := range g.Occurrences {
		if o := &g.Occurrences[i]; o.Use == graph.UseImport && g.Symbol(o.Symbol).Kind == graph.KindFile {
			followed[[2]int32{int32(o.File), o.Line}] = true
		}
	}
	for i := range g.Files {
		f := &g.Files[i]
		loads := (isModule(f) || !f.IsCode() && f.IsSource()) && isLoader(f.Text)
		loaders[path.Dir(f.Path)] = loaders[path.Dir(f.Path)] || loads
		sweeps, n := !f.Lang().Document && !readsAllFiles(f.Path), int32(0)
		for line := range bytes.Lines(f.Text) {
			n++
			isOnlyImport := followed[[2]int32{int32(f.Key), n}] && bytes.Count(line, []byte("("))+bytes.Count(line, []byte(";")) < 3
			if isOnlyImport || f.IsCode() && isRemark(bytes.TrimSpace(line)) {
				continue
			}
			isGlob := sweeps && containsAny(line, "/*.", "/**/", `/*"`)
			anywhere := !f.IsCode() || bytes.Contains(line, []byte("import ")) || bytes.ContainsAny(line, "\"'`")
			eachPathWord(line, func(word []byte, before byte) {
				if !anywhere && before != '/' && before != '.' {
					return
				}
				if in, ok := named[string(word)]; !ok {
					named[string(word)] = f.Key
				} else if in != f.Key && in != -1 {
					named[string(word)] = -1
				}
				if isGlob || loads {
					swept[string(word)] = true
				}
			})
		}
	}
	return named, swept, loaders
}

// readsAllFiles recognises the settings of tools whose globs check files, and run none.
func readsAllFiles(file string) bool {
	return slices.ContainsFunc([]string{".git", ".docker", ".eslint", ".prettier", ".cgignore", "tsconfig", "jsconfig", "tailwind", "eslint", "biome", "jest", "vitest"},
		func(prefix string) bool { return strings.HasPrefix(path.Base(file), prefix) })
}

// eachPathWord visits the names in a line, of which a hyphen is a part.
func eachPathWord(line []byte, visit func(word []byte, before byte)) {
	for i, before := 0, byte(' '); i < len(line); {
		end := i
		for end < len(line) && (isNameByte(line[end]) || line[end] == '-') {
			end++
		}
		if end > i {
			visit(line[i:end], before)
		}
		i = end + 1
		if end < len(line) {
			before = line[end]
		}
	}
}
