package ruby

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/lang/untyped"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
)

// Rules are how Ruby's names resolve. Constants need no require: all files share them.
var Rules = resolve.Rules{
	Modules: func(tree *repo.Tree) resolve.Modules { return loadPath{tree} },
	Steps: func(shared *resolve.Language) resolve.Steps {
		return &steps{Steps: untyped.NewSteps(shared, "initialize")}
	},
	Builtins: "ArgumentError Array File Hash Integer Object RuntimeError StandardError String Struct Symbol Time " +
		"block_given? format lambda loop module_function p print private proc protected public puts raise require sleep warn",
	ImplicitSelf: true,
	Dependency:   func(pkg, _ string) string { return pkg },
}

type loadPath struct{ tree *repo.Tree }

func (loadPath) Place(_, _ string) resolve.Place { return resolve.Place{} }

// Find looks beside the file for a relative name, else in each lib folder above it.
func (l loadPath) Find(from, name string) resolve.Location {
	file := strings.TrimSuffix(name, ".rb") + ".rb"
	if strings.HasPrefix(name, "./") {
		return resolve.Location{File: path.Join(path.Dir(from), file)}
	}
	for dir := from; dir != "."; {
		dir = path.Dir(dir)
		for _, folder := range []string{"lib", "test", "spec"} {
			if found := path.Join(dir, folder, file); l.tree.File(found) != nil {
				return resolve.Location{File: found}
			}
		}
	}
	gem, _, _ := strings.Cut(name, "/")
	return resolve.Location{External: gem}
}
