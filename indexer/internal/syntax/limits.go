package syntax

import "example.com/codegraph/internal/graph"

// The effort that a file may take is counted in steps: a scope searched, a
// region passed. Real code takes a few for each byte.
const (
	baseEffort    = 64 << 20
	effortPerByte = 128
	keptByte      = 16 // the steps that a byte of a name or a doc counts as, since it is stored
)

type refusal struct{}

// Refuse gives up on the file that is being parsed, as being nested too deeply
// or too costly. It does not return. Only code under [Attempt] may call it.
func Refuse() { panic(refusal{}) }

// Spend counts work that the size of the text does not bound by itself, and
// refuses a file that takes too much.
func (b *Builder) Spend(steps int) {
	b.spent += steps
	if b.spent > baseEffort+effortPerByte*len(b.text) {
		Refuse()
	}
}

// spendOnResolving counts what the file will cost the resolver, which may try each
// wildcard for each name and each overload for each call, and which closes every line of inheritance.
func (b *Builder) spendOnResolving() {
	const stepsPerOverload = 16
	b.Spend(len(b.Wildcards) * len(b.Exprs))
	depths := map[string]int{} // each type is related to all above it, and through each to the rest
	for i := range b.Decls {
		for _, base := range b.Decls[i].Bases {
			if name, above := b.Decls[i].Name, b.NameOf(&b.Exprs[b.Head(base)]); above != name {
				depths[name] = max(depths[name], 1+depths[above])
				b.Spend(depths[name] * depths[name])
			}
		}
	}
	if b.Arguments == nil {
		return
	}
	overloads := map[string]int{}
	for i := range b.Decls {
		if d := &b.Decls[i]; d.Params != nil {
			overloads[d.Qualified]++
			b.Spend(stepsPerOverload * overloads[d.Qualified])
		}
	}
}

// Attempt returns what parse does, or else why there is nothing. Whatever one
// file holds, the others are still read.
func Attempt(parse func() *File) (_ *File, cause graph.Cause) {
	defer func() {
		switch recover().(type) {
		case nil:
		case refusal:
			cause = graph.TooComplex
		default:
			cause = graph.ParserFault
		}
	}()
	return parse(), ""
}
