package enrich

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// closedFiles says, by key, which files export to the repository alone, and so are no public API.
func closedFiles(g *graph.Graph) []bool {
	used, reflected := moduleUses(g)
	published, runsPython := publishedFolders(g), slices.ContainsFunc(g.Files, isPythonProgram)
	closed := make([]bool, len(g.Files)+1)
	for i := range g.Files {
		f := &g.Files[i]
		inner := used[f.Key] && !reflected[f.Key]
		switch f.Language {
		case "go":
			closed[f.Key] = strings.Contains("/"+f.Path, "/internal/") || isPackageMain(f.Text)
		case "typescript", "javascript":
			is, known := nearest(published, "package.json", f.Path)
			closed[f.Key] = inner && known && !is && !bytes.Contains(f.Text, []byte("export default"))
		case "python":
			is, _ := nearest(published, "setup.py", f.Path)
			closed[f.Key] = inner && runsPython && !is && path.Base(f.Path) != "__init__.py"
		}
	}
	return closed
}

// moduleUses says, by key, which files another part of the product calls into, and which
// have a user that may pick their exports without naming them. A file that is not called
// into is an entry point, or is loaded by a framework.
func moduleUses(g *graph.Graph) (used, reflected []bool) {
	used, reflected = make([]bool, len(g.Files)+1), make([]bool, len(g.Files)+1)
	reflects := make([]bool, len(g.Files)+1)
	marks := []string{"getattr(", "getmembers(", "globals(", "vars(", "__dict__", "* as ", "import(", "require("}
	for i := range g.Files {
		if f := &g.Files[i]; f.Language == "python" || f.Language == "typescript" || f.Language == "javascript" {
			reflects[f.Key] = slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(f.Text, []byte(mark)) })
		}
	}
	for i := range g.Occurrences {
		o := &g.Occurrences[i]
		s := g.Symbol(o.Symbol)
		reflected[s.File] = reflected[s.File] || reflects[o.File] || reflects[s.File]
		if s.File != o.File && s.Kind == graph.KindFunction && o.Use == graph.UseCall && g.File(o.File).Flags&graph.TestFile == 0 {
			used[s.File] = true
		}
	}
	return used, reflected
}

// publishedFolders says of each manifest whether others can install what lies under it.
// Those of Python all go by the name setup.py.
func publishedFolders(g *graph.Graph) map[string]bool {
	published := map[string]bool{}
	for i := range g.Files {
		f := &g.Files[i]
		switch dir, name := path.Split(f.Path); name {
		case "package.json":
			var manifest struct{ Private, Exports, Types any }
			err := json.Unmarshal(f.Text, &manifest)
			published[f.Path] = err != nil || manifest.Private != true || manifest.Exports != nil || manifest.Types != nil
		case "setup.py", "setup.cfg", "pyproject.toml":
			published[dir+"setup.py"] = true
		}
	}
	return published
}

// nearest looks a manifest up in the folders around a file, from the inside out.
func nearest(published map[string]bool, manifest, file string) (is, known bool) {
	for dir := file; dir != "." && !known; {
		dir = path.Dir(dir)
		is, known = published[path.Join(dir, manifest)]
	}
	return is, known
}

func isPythonProgram(f graph.File) bool {
	return f.Language == "python" && f.Flags&graph.TestFile == 0 &&
		(path.Base(f.Path) == "__main__.py" || bytes.Contains(f.Text, []byte("\nif __name__ ==")))
}

func isPackageMain(text []byte) bool {
	for line := range bytes.Lines(text) {
		if name, ok := bytes.CutPrefix(line, []byte("package ")); ok {
			return string(name[:nameLength(name)]) == "main"
		}
	}
	return false
}
