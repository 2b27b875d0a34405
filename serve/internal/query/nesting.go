package query

import (
	"math"
	"slices"

	"example.com/codegraph/internal/graph"
)

// nesting is the symbols of some files, by file and then by parent. A walk asks
// for those below each symbol that it meets.
type nesting map[graph.FileKey]map[graph.Key][]*graph.Symbol

// Nested returns a symbol and those of its file that lie below it, in source order.
func (v *View) Nested(s *graph.Symbol) []*graph.Symbol {
	children := v.nesting[s.File]
	if children == nil {
		children = map[graph.Key][]*graph.Symbol{}
		for _, inner := range v.SymbolsIn(s.File) {
			children[inner.Parent] = append(children[inner.Parent], inner)
		}
		v.nesting[s.File] = children
	}
	all := []*graph.Symbol{s}
	for i := 0; i < len(all); i++ {
		if i == 0 || all[i].Key != s.Key { // a damaged graph may have a cycle
			all = append(all, children[all[i].Key]...)
		}
	}
	slices.SortFunc(all, func(a, b *graph.Symbol) int { return int(a.Key - b.Key) })
	return all
}

// Members returns the symbols whose parent is the given one, in any file.
func (v *View) Members(parent graph.Key) []*graph.Symbol {
	return v.Keep(v.DB.SymbolsUnder(parent))
}

// Owners says which symbol is the innermost on each line of a file.
type Owners struct {
	starts []int32 // of each run of lines with one owner
	keys   []graph.Key
}

// OwnersOf returns the owners in a file that has the given symbol and declarations.
func OwnersOf(file graph.Key, all []Placed) Owners {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b Placed) int { return int(a.StartLine - b.StartLine) })
	o := Owners{[]int32{0}, []graph.Key{file}}
	var open []Placed
	closeBefore := func(line int32) {
		for len(open) > 0 && open[len(open)-1].EndLine < line {
			next := max(open[len(open)-1].EndLine+1, o.starts[len(o.starts)-1])
			owner := file
			open = open[:len(open)-1]
			if len(open) > 0 {
				owner = open[len(open)-1].Symbol.Key
			}
			o.starts, o.keys = append(o.starts, next), append(o.keys, owner)
		}
	}
	for _, p := range all {
		closeBefore(p.StartLine)
		open, o.starts, o.keys = append(open, p), append(o.starts, p.StartLine), append(o.keys, p.Symbol.Key)
	}
	closeBefore(math.MaxInt32)
	return o
}

// At returns the owner of a line, or zero if there is no file.
func (o Owners) At(line int32) graph.Key {
	if i, _ := slices.BinarySearch(o.starts, line+1); i > 0 {
		return o.keys[i-1]
	}
	return 0
}
