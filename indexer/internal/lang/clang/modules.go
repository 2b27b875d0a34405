package clang

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/internal/language/lexical"
)

// headers finds included files without knowing the include path.
type headers struct {
	tree   *repo.Tree
	byName map[string][]string
}

func newHeaders(tree *repo.Tree) *headers {
	h := &headers{tree, map[string][]string{}}
	for _, f := range tree.Files {
		h.byName[path.Base(f.Path)] = append(h.byName[path.Base(f.Path)], f.Path)
	}
	return h
}

func (*headers) Place(_, declared string) resolve.Place { return resolve.Place{Package: declared} }

// Find takes a name after its opening mark, a quote or an angle bracket.
func (h *headers) Find(from, module string) resolve.Location {
	if !strings.HasPrefix(module, `"`) && !strings.HasPrefix(module, "<") {
		return resolve.Location{External: module}
	}
	if file := h.find(from, module); file != "" {
		return resolve.Location{File: file}
	}
	if leavesRoot(from, module) {
		return resolve.Location{}
	}
	return resolve.Location{External: module[1:]}
}

// leavesRoot reports whether an include names a place on the user's disk, and not a library's header.
func leavesRoot(from, module string) bool {
	name := path.Clean(strings.ReplaceAll(module[1:], `\`, "/"))
	if module[0] == '"' && !path.IsAbs(name) && !strings.Contains(name, ":") {
		name = path.Join(path.Dir(from), name)
	}
	return path.IsAbs(name) || strings.Contains(name, ":") || strings.HasPrefix(name, "../")
}

// find returns the file beside the includer, else the nearest whose path ends in the name.
func (h *headers) find(from, module string) (best string) {
	name, quoted := path.Clean(module[1:]), module[0] == '"'
	if beside := path.Join(path.Dir(from), name); quoted && h.tree.File(beside) != nil {
		return beside
	}
	bestScore := 0
	for _, file := range h.byName[path.Base(name)] {
		folder, ok := strings.CutSuffix("/"+file, "/"+name)
		public := folder == "" || path.Base(folder) == "include"
		if !ok || file == from || !quoted && !public && (isSystemHeader(name) || path.Ext(name) == "") {
			continue
		}
		score := 2 * sharedFolders(from, file)
		if public {
			score++
		}
		if best == "" || score > bestScore {
			best, bestScore = file, score
		}
	}
	return best
}

func sharedFolders(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return strings.Count(a[:n], "/")
}

// isSystemHeader knows those whose names a repository often gives to its own.
func isSystemHeader(name string) bool {
	const names = "assert ctype endian errno error fcntl features float inttypes limits locale malloc math memory poll pthread" +
		" regex signal stdarg stdbool stddef stdint stdio stdlib string strings time unistd wchar"
	return strings.HasPrefix(name, "sys/") || lexical.Among(strings.TrimSuffix(name, ".h"), names)
}
