package repomap

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// A Part is a folder, with those of its subfolders that are too slight to be parts.
type Part struct {
	Folder   string
	Files    int
	Holds    []string        // its subfolders if it has taken any in, else its files; the weightiest first
	Deep     bool            // it has taken in subfolders
	Symbols  []*graph.Symbol // its best known
	Uses     []string        // folders in other parts, the most used first
	weight   int
	contents map[string]int
	uses     map[string]int
}

// Parts divides the scope into at most n parts, the weightiest first.
func (s *Survey) Parts(n int) []*Part {
	weights, byFolder := s.weights(), map[string]int{}
	for _, f := range s.Scope {
		byFolder[path.Dir(f.Path)] += weights[f.Key]
	}
	var roots map[string]bool
	for least := 1; roots == nil || len(roots) > max(n, 1); least += least/8 + whole/1000 {
		roots = divide(byFolder, least)
	}
	parts, partOf, inner := map[string]*Part{}, map[graph.FileKey]*Part{}, map[graph.FileKey]string{}
	for _, f := range s.Scope {
		root := rootOf(f.Path, roots)
		if parts[root] == nil {
			parts[root] = &Part{Folder: root, contents: map[string]int{}, uses: map[string]int{}}
		}
		partOf[f.Key] = parts[root]
		inner[f.Key] = branchOf(f.Path, root, byFolder)
		parts[root].add(f, inner[f.Key], weights[f.Key])
	}
	for _, d := range s.Dependencies() {
		switch from, to := partOf[d.From], partOf[d.To]; {
		case from == nil || from == to:
		case to != nil:
			from.uses[inner[d.To]] += 1 + int(d.Uses)
		case s.own[d.To]:
			from.uses[path.Dir(s.File(d.To).Path)] += 1 + int(d.Uses)
		}
	}
	s.nameSymbols(partOf)
	for _, p := range parts {
		p.Uses, p.Holds = heaviest(p.uses), heaviest(p.contents)
		if p.Deep {
			p.Holds = slices.DeleteFunc(p.Holds, func(name string) bool { return !strings.HasSuffix(name, "/") })
		}
	}
	return slices.SortedFunc(maps.Values(parts), func(a, b *Part) int { return cmp.Or(b.weight-a.weight, cmp.Compare(a.Folder, b.Folder)) })
}

// branchOf returns the subfolder of root that leads to a file, or root for a file of
// its own. At the top it passes over folders with no code, whose names say little.
func branchOf(file, root string, byFolder map[string]int) string {
	branch := path.Dir(file)
	for folder := branch; folder != root && folder != path.Dir(folder); folder = path.Dir(folder) {
		if byFolder[folder] > 0 || root != "." {
			branch = folder
		}
	}
	return branch
}

func (p *Part) add(f *graph.File, branch string, weight int) {
	name := path.Base(f.Path)
	if branch != p.Folder {
		name, p.Deep = strings.TrimPrefix(branch, p.Folder+"/")+"/", true
	}
	p.Files, p.weight = p.Files+1, p.weight+weight
	p.contents[name] += weight
}

// whole is the sum of all shares.
const whole = 1 << 20

// weights gives each file its share of the lines plus its share of the uses between
// files, so that a small package that all lean on counts like a large one.
func (s *Survey) weights() map[graph.FileKey]int {
	lines, ties, users := 1, 1, map[graph.FileKey]int{}
	for _, f := range s.Scope {
		lines += f.Lines
	}
	for _, d := range s.Dependencies() {
		if s.own[d.From] && s.scoped[d.To] {
			users[d.To]++
			ties++
		}
	}
	weights := map[graph.FileKey]int{}
	for _, f := range s.Scope {
		weights[f.Key] = 1 + f.Lines*whole/lines + users[f.Key]*whole/ties
	}
	return weights
}

// divide returns the folders that weigh at least least. A lighter one adds its
// weight to its parent's.
func divide(byFolder map[string]int, least int) map[string]bool {
	weights, roots := maps.Clone(byFolder), map[string]bool{}
	for folder := range byFolder {
		for ; folder != path.Dir(folder); folder = path.Dir(folder) {
			weights[path.Dir(folder)] += 0
		}
	}
	top := weights["."]
	delete(weights, ".")
	for _, folder := range slices.Backward(slices.Sorted(maps.Keys(weights))) { // children before parents
		if weights[folder] >= least {
			roots[folder] = true
		} else {
			weights[path.Dir(folder)] += weights[folder]
		}
	}
	if top+weights["."] > 0 {
		roots["."] = true
	}
	return roots
}

func rootOf(file string, roots map[string]bool) string {
	folder := path.Dir(file)
	for !roots[folder] && folder != path.Dir(folder) {
		folder = path.Dir(folder)
	}
	return folder
}

// nameSymbols gives each part those of its highest symbols that most files use.
func (s *Survey) nameSymbols(partOf map[graph.FileKey]*Part) {
	const tried, named = 24, 3
	candidates := map[*Part][]graph.Key{}
	for _, key := range s.ranked {
		if p := partOf[s.FileAround(key).Key]; p != nil && len(candidates[p]) < tried {
			candidates[p] = append(candidates[p], key)
		}
	}
	for p, keys := range candidates {
		for _, hub := range s.Hubs(keys) {
			if !s.Symbol(hub.Parent).Kind.IsType() && len(p.Symbols) < named {
				p.Symbols = append(p.Symbols, hub.Symbol)
			}
		}
	}
}
