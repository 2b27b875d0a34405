package clang

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// A plan is what toolchains/clang/index.py reads.
type plan struct {
	Sources []command `json:"sources"`
	Headers []command `json:"headers"` // each is parsed by itself only if no source includes it
	Workers int       `json:"workers"` // at most
}

type command struct {
	File  string   `json:"file"`
	Flags []string `json:"flags"`
}

const (
	maxWorkers     = 8
	filesPerWorker = 12
	workerMemory   = 400 << 20
)

func planJob(tree *repo.Tree, u *unit.Unit, _ unit.Settings) (runner.Job, error) {
	compiled, in := readDatabases(tree), newIncludes(tree)
	p := plan{Workers: min(maxWorkers, 1+len(u.Sources)/filesPerWorker)}
	for _, file := range unit.Without(u.Sources, u.Excluded) {
		var words tokens
		if path.Ext(file) == ".h" {
			words = scan(string(tree.File(file).Text), 0)
		}
		dialect := dialectOf(file, words)
		if words != nil && dialect == plainC && u.Language == "cpp" {
			dialect = cxx
		}
		c := command{file, slices.Concat(flagsFor(dialect, compiled[file]), in.guess(file))}
		if isHeader(file) {
			p.Headers = append(p.Headers, c)
		} else {
			p.Sources = append(p.Sources, c)
		}
	}
	text, err := json.Marshal(p)
	if err != nil {
		return runner.Job{}, fmt.Errorf("encode the indexer's plan: %w", err)
	}
	return runner.Job{
		Files: map[string][]byte{"plan.json": text},
		Index: []runner.Command{{Args: []string{
			"python3", "-E", "-S", "-B", runner.ToolDir + "/index.py", runner.JobDir + "/plan.json", runner.RepoDir, runner.Output,
		}}},
		Base:    ".",
		Memory:  int64(p.Workers) * workerMemory,
		Ignored: generatedHeaders(in, u, compiled),
		Headers: []string{"/usr/include", "/usr/local/include", "/Library/Developer/CommandLineTools/SDKs/MacOSX.sdk/usr/include"},
	}, nil
}

// flagsFor puts a dialect's defaults before a database's flags, which win.
func flagsFor(dialect string, listed []string) []string {
	for _, flag := range listed {
		if named, ok := strings.CutPrefix(flag, "-x"); ok {
			dialect = named
		} else if strings.HasPrefix(flag, "-std=") && strings.Contains(flag, "++") && dialect == plainC {
			dialect = cxx // a C++ compiler was given a .c file
		}
	}
	flags, plus := []string{"-x" + dialect}, strings.HasSuffix(dialect, "++")
	if plus {
		flags = append(flags, "-std=gnu++20")
	}
	if strings.HasPrefix(dialect, objC) {
		flags = append(flags, "-fobjc-runtime=macosx")
	}
	return append(flags, slices.DeleteFunc(slices.Clone(listed), func(flag string) bool { // clang refuses another language's standard
		return strings.HasPrefix(flag, "-std=") && strings.Contains(flag, "++") != plus
	})...)
}

// generatedHeaders finds the headers that the tree ignores and its files
// include, such as a config.h, beside them or on a database's include path.
func generatedHeaders(in *includes, u *unit.Unit, compiled map[string][]string) []string {
	folders, found := map[string]bool{".": true}, map[string]bool{}
	for _, flags := range compiled {
		for _, flag := range flags {
			if option := prefixOf(flag, "-I", "-isystem", "-iquote"); option != "" {
				folders[flag[len(option):]] = true
			}
		}
	}
	for _, file := range u.Sources {
		for _, module := range in.of(file) {
			if !isHeader(module) || in.find(file, module) != "" {
				continue
			}
			for _, folder := range append(slices.Collect(maps.Keys(folders)), path.Dir(file)) {
				name := path.Join(folder, module[1:])
				if _, asked := found[name]; !asked && fs.ValidPath(name) && in.tree.File(name) == nil {
					info, err := in.tree.Disk().Stat(name)
					found[name] = err == nil && info.Mode().IsRegular()
				}
			}
		}
	}
	maps.DeleteFunc(found, func(_ string, exists bool) bool { return !exists })
	return slices.Sorted(maps.Keys(found))
}
