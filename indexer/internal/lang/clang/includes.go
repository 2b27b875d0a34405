package clang

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// includes follows #include through the tree, whatever the conditions around it.
type includes struct {
	*headers
	named map[string][]string // by file, as [headers.Find] takes them
}

func newIncludes(tree *repo.Tree) *includes {
	return &includes{newHeaders(tree), map[string][]string{}}
}

func (in *includes) of(file string) []string {
	if _, ok := in.named[file]; !ok {
		in.named[file] = includedBy(in.tree.File(file).Text)
	}
	return in.named[file]
}

func includedBy(text []byte) (modules []string) {
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] != '#' {
			continue
		}
		if words := scan(string(line), 1); words.at(0).is("include", "import", "include_next") && len(words) > 1 {
			if module, _ := included(string(line), words[1]); len(module) > 1 {
				modules = append(modules, module)
			}
		}
	}
	return modules
}

// namesakes returns all that a file may include, under any include path.
func (in *includes) namesakes(file string) (files []string) {
	for _, module := range in.of(file) {
		files = append(files, in.byName[path.Base(module[1:])]...)
	}
	return files
}

// guess returns the flags under which a file finds what it includes, at any distance.
func (in *includes) guess(file string) (flags []string) {
	unit.Reach([]string{file}, func(from string) (needs []string) {
		for _, module := range in.of(from) {
			found := in.find(from, module)
			if found == "" {
				continue
			}
			needs = append(needs, found)
			folder, ok := strings.CutSuffix("./"+found, "/"+path.Clean(module[1:]))
			flag := "-I" + folder
			if module[0] == '"' {
				flag, ok = "-iquote"+folder, ok && path.Clean(folder) != path.Dir(from)
			}
			if ok && !slices.Contains(flags, flag) {
				flags = append(flags, flag)
			}
		}
		return needs
	})
	return flags
}
