package apidiff

import (
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
)

// What follows tells more of the version from before a break, to find the lines that it meets.

// Type returns the type that broke, or whose member did, or nil.
func (b *Break) Type() *graph.Symbol {
	for _, s := range []*graph.Symbol{b.Old, b.before.symbols[b.Old.Parent]} {
		if s != nil && s.Kind.IsType() {
			return s
		}
	}
	return nil
}

// IsParameter reports whether what broke is a field, and for that a parameter of its type's constructor.
func (b *Break) IsParameter() bool { return b.Type() != nil && b.before.isParameter(b.Type(), b.Old) }

// Takers returns the headers of the functions whose declarations name a type.
func (b *Break) Takers(typ *graph.Symbol) map[graph.Key]*header.Header {
	takers := map[graph.Key]*header.Header{}
	uses, err := b.before.db.OccurrencesOf(typ.Key)
	b.before.check(err)
	for _, o := range uses {
		if s := b.before.symbols[o.Within]; s != nil && s.Kind.Callable() {
			takers[s.Key] = b.before.header(s)
		}
	}
	return takers
}

// Methods returns by name the headers of those that a type had, if the graph is from later and so may show others.
func (b *Break) Methods(typ *graph.Symbol) map[string]*header.Header {
	if b.before.files[typ.File].edit == nil {
		return nil
	}
	methods := map[string]*header.Header{}
	for name, all := range b.before.membersOf(typ, b.before.bases(typ)) {
		for _, m := range all {
			if m.Kind == graph.KindMethod && (methods[name] == nil || m == b.Old) {
				methods[name] = b.before.header(m)
			}
		}
	}
	return methods
}

// Err returns the first error in reading that version.
func (b *Break) Err() error { return b.before.err }
