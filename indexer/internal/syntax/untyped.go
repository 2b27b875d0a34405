package syntax

// Untyped is what a file of PHP or Ruby says of the values that no declaration gives a type.
// There a [Passed] stands at its parameter's name, with the default in X and its place in Y.
type Untyped struct {
	Handovers []Handover
	Assigned  []Store            // to the members of any value; an element that is added counts as a [List]
	Yields    map[int32][]ExprID // by the Pos of a method: the self that it gives its block, then the arguments
	Selves    map[int32]ExprID   // by the Pos of a bare name in a block: the self that the block may be given
	Mixins    map[ExprID]Mixin   // how a type has a base, if it does not extend or implement it
}

// A Handover is a call with the values of its arguments.
type Handover struct {
	Site ExprID
	Args []Entry // the key of each is its keyword, [Spread] or ""
}

// A Mixin says where a base's members stand among those of the type.
type Mixin uint8

// The ways to mix a base in.
const (
	Included  Mixin = iota + 1 // after its own, and before those that it inherits
	Prepended                  // before its own
	Extended                   // as members of the type itself, not of its instances
)
