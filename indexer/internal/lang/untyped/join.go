package untyped

import (
	"slices"

	"example.com/codegraph/indexer/internal/resolve"
)

const (
	mostAlternatives = 24 // a value of more types is as good as unknown
	mostNesting      = 3  // of lists in lists
)

// Join returns a value that is any of some. Lists become one list, and so do maps.
func Join(values ...resolve.Value) resolve.Value { return join(values, mostNesting) }

func join(values []resolve.Value, depth int) resolve.Value {
	var distinct []resolve.Value
	var open bool
	elements := map[resolve.ValueKind][]resolve.Value{}
	for _, whole := range values {
		open = open || whole.Open
		for _, v := range Alternatives(whole) {
			switch v.Open = false; {
			case v.Kind == resolve.Opaque:
			case v.Kind == resolve.Unknown, v.IsComposite() && depth == 0:
				open = true
			case v.Kind == resolve.List, v.Kind == resolve.Mapping:
				elements[v.Kind] = append(elements[v.Kind], v.Arg(len(v.Args)-1))
			case slices.ContainsFunc(distinct, func(d resolve.Value) bool { return isAlike(d, v) }):
			case len(distinct) == mostAlternatives:
				return resolve.Value{}
			default:
				distinct = append(distinct, v)
			}
		}
	}
	if all := elements[resolve.List]; all != nil {
		distinct = append(distinct, resolve.Compose(resolve.List, join(all, depth-1)))
	}
	if all := elements[resolve.Mapping]; all != nil {
		distinct = append(distinct, resolve.Compose(resolve.Mapping, resolve.Value{}, join(all, depth-1)))
	}
	v := resolve.Compose(resolve.Union, distinct...)
	switch {
	case len(distinct) == 1:
		v = distinct[0]
	case len(distinct) == 0 && open:
		return resolve.Value{}
	case len(distinct) == 0:
		return resolve.Value{Kind: resolve.Opaque}
	}
	v.Open = open
	return v
}

func isAlike(a, b resolve.Value) bool {
	return a.Kind == b.Kind && a.Symbol == b.Symbol && slices.EqualFunc(a.Args, b.Args, isAlike)
}

// Alternatives returns those of a value that [Join] made, and any other by itself.
func Alternatives(v resolve.Value) []resolve.Value {
	if v.Kind == resolve.Union {
		return v.Args
	}
	return []resolve.Value{v}
}

// Map returns what a step makes of any of a value's alternatives.
func Map(v resolve.Value, step func(resolve.Value) resolve.Value) resolve.Value {
	var results []resolve.Value
	for _, alternative := range Alternatives(v) {
		results = append(results, step(alternative))
	}
	joined := Join(results...)
	joined.Open = joined.Open || v.Open
	return joined
}
