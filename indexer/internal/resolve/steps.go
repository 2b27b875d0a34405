package resolve

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Steps are the places where a language can depart from the shared resolver.
// [Language] takes each in the common way. A language with a rule of its own
// embeds that, and replaces a method:
//
//	type steps struct{ *resolve.Language }
//
//	// Key makes names match in any letter case.
//	func (steps) Key(name string) string { return strings.ToLower(name) }
type Steps interface {
	NameSteps
	CallSteps
	TypeSteps
	UnwrittenSteps
}

// NameSteps find what a name means.
type NameSteps interface {
	// Expr evaluates any expression. The other look-ups are reached from it.
	Expr(f *File, id syntax.ExprID) Meaning
	// Name looks up a bare name.
	Name(q Query) Meaning
	// Select looks up x.name where code writes it, or leaves x understood.
	Select(x Value, q Query) Meaning
	// Member looks in one value: in x, and in each base or alternative that x leads to.
	Member(x Value, q Query) Meaning
	// Inherited looks in the bases of x's type.
	Inherited(x Value, q Query) Meaning
	// Visible keeps those of a namespace's namesakes that a file can see.
	Visible(candidates []*Symbol, from *File) []*Symbol
	// Key returns what a namespace lists a name under.
	Key(name string) string
	// Offers returns the names that a file gives to what it does not declare under them.
	Offers(f *File) []Offer
	// Distribution names what must be installed to have a dependency's package.
	Distribution(pkg string) string
}

// CallSteps find what a call runs.
type CallSteps interface {
	// IsCall reports whether what is written as a call of a symbol is one.
	IsCall(target *Symbol) bool
	// CanCall reports whether a call can mean a member that has this value.
	CanCall(v Value, from *File) bool
	// Constructors returns those that a call of a type's name means in place of
	// the type. For a query with no site, it returns all that any call can run.
	Constructors(class *Symbol, q Query) []*Symbol
	// Accepts reports whether a call can mean what an indexer of a [Rules.Labeled] language took it for.
	Accepts(target *Symbol, q Query) bool
	// Fit says how well an argument suits a parameter.
	Fit(arg, to Value) Fit
	// Callback returns the function that a parameter takes, or else an unknown value.
	Callback(parameter Value) Value
	// StopsDispatch reports whether qualifier.method is that very method, and no override.
	StopsDispatch(qualifier *Symbol) bool
}

// TypeSteps relate types, and their members.
type TypeSteps interface {
	// Relate adds the relations of types that no declaration names. Indexers found the given ones.
	Relate(h *Hierarchy, indexed []Relation)
	// Overrides reports whether a member takes the place of a base's namesake.
	Overrides(h *Hierarchy, m, base *Symbol) bool
	// Shape spells the types by which a method is matched with another, in the same way in any repository.
	// It is "" if they are not known, or do not count.
	Shape(method *Symbol) string
}

// Select is the same as looking for a member.
func (l *Language) Select(x Value, q Query) Meaning { return l.member(x, q) }

// Visible keeps them all.
func (*Language) Visible(candidates []*Symbol, _ *File) []*Symbol { return candidates }

// Key is the name itself.
func (*Language) Key(name string) string { return name }

// Distribution is the package itself.
func (*Language) Distribution(pkg string) string { return pkg }

// IsCall always holds.
func (*Language) IsCall(*Symbol) bool { return true }

// CanCall always holds.
func (*Language) CanCall(Value, *File) bool { return true }

// StopsDispatch holds for a class.
func (*Language) StopsDispatch(qualifier *Symbol) bool { return qualifier.Kind == graph.KindClass }

// Relate adds none.
func (*Language) Relate(*Hierarchy, []Relation) {}
