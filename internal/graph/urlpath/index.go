package urlpath

import "strings"

// An Index finds the patterns that an address may fit, without trying all. It is a tree of their segments.
// The zero value is empty.
type Index[T any] struct {
	nodes  map[branch]int32
	values map[int32][]T
}

type branch struct {
	from int32
	key  string // [Hole] for a parameter
}

// The roots of the tree. The other nodes count from 1.
const (
	anchoredRoot = -1
	floatingRoot = -2
)

// keyOf is the same for all spellings that [Pattern.Fit] takes for one word.
func keyOf(segment string) string {
	return strings.ToLower(strings.TrimRight(segment, "0123456789"+Hole))
}

// Add stores a value under a pattern.
func (x *Index[T]) Add(p *Pattern, value T) {
	if x.nodes == nil {
		x.nodes, x.values = map[branch]int32{}, map[int32][]T{}
	}
	node, segments := int32(anchoredRoot), p.segments
	if p.floating {
		node = floatingRoot
	}
	if p.optional {
		segments = segments[:len(segments)-1]
	}
	for _, s := range segments {
		next := branch{node, Hole}
		if !isParameter(s) {
			next.key = keyOf(s)
		}
		if x.nodes[next] == 0 {
			x.nodes[next] = int32(len(x.nodes) + 1)
		}
		node = x.nodes[next]
	}
	x.values[node] = append(x.values[node], value)
}

// Near returns the values of all patterns that fit an address, and of a few others. A floating one may come twice.
func (x *Index[T]) Near(a Address) (near []T) {
	var walk func(node int32, rest []string)
	walk = func(node int32, rest []string) {
		if node == 0 {
			return
		}
		if near = append(near, x.values[node]...); len(rest) > 0 {
			walk(x.nodes[branch{node, keyOf(rest[0])}], rest[1:])
			walk(x.nodes[branch{node, Hole}], rest[1:])
		}
	}
	walk(anchoredRoot, a.segments)
	for start := range len(a.segments) + 1 {
		walk(floatingRoot, a.segments[start:])
	}
	return near
}
