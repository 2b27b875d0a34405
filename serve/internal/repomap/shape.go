package repomap

import (
	"cmp"
	"path"
	"slices"

	"example.com/codegraph/internal/graph"
)

// A Shape is the part of the stored structure that lies in a survey's scope.
type Shape struct {
	Communities []Community `json:"communities"` // the largest first
	Layers      [][]string  `json:"layers"`      // folders, from the top layer down; in each, the most coupled first
	Bridges     []Bridge    `json:"bridges"`     // the highest betweenness first
	Cycles      [][]string  `json:"cycles"`      // of folders, which end in "/", then of files
	Surprises   [][2]string `json:"surprises"`   // a file, and the distant one that it uses
}

// A Community counts only its files in the scope.
type Community struct {
	Name  string `json:"name"`
	Files int    `json:"files"`
}

// A Bridge is a file that many shortest paths between others lead through.
type Bridge struct {
	File    string `json:"file"`
	Percent int32  `json:"percent"`
	Core    int32  `json:"core"`
}

const mostBridges = 5

// Shape is empty for an artifact that holds no structure.
func (s *Survey) Shape() Shape {
	shape := Shape{[]Community{}, [][]string{}, []Bridge{}, [][]string{}, [][2]string{}}
	stored, err := s.DB.Structure()
	if !s.Check(err) || len(stored.Places) != len(s.Files()) {
		return shape
	}
	files, folders := map[int32]int{}, map[string]bool{}
	for _, f := range s.Scope {
		p := stored.Places[f.Key-1]
		folders[path.Dir(f.Path)] = true
		if p.Community != 0 {
			files[p.Community]++
		}
		if p.Betweenness >= 100 {
			shape.Bridges = append(shape.Bridges, Bridge{f.Path, p.Betweenness / 100, p.Core})
		}
	}
	slices.SortStableFunc(shape.Bridges, func(a, b Bridge) int { return cmp.Compare(b.Percent, a.Percent) })
	shape.Bridges = head(shape.Bridges, mostBridges)
	for _, c := range heaviest(files) {
		shape.Communities = append(shape.Communities, Community{stored.Communities[c-1].Name, files[c]})
	}
	shape.addLayers(slices.DeleteFunc(stored.Folders, func(f graph.Folder) bool { return !folders[f.Path] }))
	for _, c := range stored.Cycles {
		if !slices.ContainsFunc(c.Members, func(file graph.FileKey) bool {
			return s.scoped[file] || c.Folders && folders[path.Dir(s.File(file).Path)]
		}) {
			continue
		}
		members := make([]string, len(c.Members))
		for i, file := range c.Members {
			members[i] = s.File(file).Path
			if c.Folders {
				members[i] = path.Dir(members[i]) + "/"
			}
		}
		shape.Cycles = append(shape.Cycles, members)
	}
	for _, t := range stored.Surprises {
		if s.scoped[t.From] && s.own[t.To] || s.own[t.From] && s.scoped[t.To] {
			shape.Surprises = append(shape.Surprises, [2]string{s.File(t.From).Path, s.File(t.To).Path})
		}
	}
	return shape
}

func (shape *Shape) addLayers(folders []graph.Folder) {
	slices.SortStableFunc(folders, func(a, b graph.Folder) int {
		return cmp.Or(cmp.Compare(b.Layer, a.Layer), cmp.Compare(b.In+b.Out, a.In+a.Out))
	})
	for i, f := range folders {
		if i == 0 || f.Layer != folders[i-1].Layer {
			shape.Layers = append(shape.Layers, nil)
		}
		last := &shape.Layers[len(shape.Layers)-1]
		*last = append(*last, f.Path)
	}
}
