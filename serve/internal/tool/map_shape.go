package tool

import (
	"fmt"
	"strings"

	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/repomap"
)

// addShape leaves out of the text what a repository is too small or too flat to have.
func (s *sheet) addShape(shape repomap.Shape) {
	s.reply.Fields = append(s.reply.Fields, query.Field{Name: "structure", Value: shape})
	var communities, layers, bridges, lines, oddities []string
	for _, c := range shape.Communities {
		communities = append(communities, fmt.Sprintf("%s (%d)", strings.ReplaceAll(c.Name, ", ", "+"), c.Files))
	}
	if len(communities) > 1 {
		s.add("", 2, wrap("communities (files): ", communities))
	}
	// The deeper the stack, the fewer folders stand for each layer.
	for _, folders := range shape.Layers {
		layers = append(layers, firstOf(folders, max(10/len(shape.Layers), 1), " "))
	}
	if len(layers) > 2 {
		lines = append(lines, "layers, top down: "+firstOf(layers, 20, " > "))
	}
	for _, b := range shape.Bridges {
		bridges = append(bridges, fmt.Sprintf("%s %d%%", b.File, b.Percent))
	}
	if len(bridges) > 1 {
		s.add("", 1, wrap("bridges (share of paths between files): ", bridges))
	}
	s.add("", 1, lines)
	for _, members := range shape.Cycles[:min(len(shape.Cycles), 3)] {
		oddities = append(oddities, "cycle: "+firstOf(members, 4, " ↔ "))
	}
	for _, ends := range shape.Surprises[:min(len(shape.Surprises), 3)] {
		oddities = append(oddities, "surprising link: "+ends[0]+" → "+ends[1])
	}
	s.add("", 1, oddities)
}
