package joined

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
)

// infer adds to the ties the uses that follow from the providers' types, and returns the relations that do.
func (f *follower) infer() (relations []graph.Relation, _ error) {
	t := f.ties
	for _, user := range f.Members {
		if len(t.of[user.place]) == 0 && len(f.modulesAtHand(user)) == 0 { // a wildcard import makes no tie
			continue
		}
		f.trim()
		t.addUses(f.chainedUses(user))
		heirs, err := raised(user.raiseTyping)(user.DB.TypingsWithBases())
		f.check(err)
		relations = append(append(relations, f.inheritance(user, heirs)...), f.implementations(user, heirs)...)
		if f.err != nil {
			return nil, fmt.Errorf("%s: %w", user.Name, f.err)
		}
	}
	return relations, f.err
}

// chainedUses follows the chains of a user.
func (f *follower) chainedUses(user *Member) (uses []graph.Occurrence) {
	var file graph.FileKey
	f.check(user.DB.EachChain(func(c *graph.Chain) {
		if c.File != file {
			file, f.meanings = c.File, nil
		}
		f.steps = 0
		o := c.Occurrence
		user.raiseOccurrence(&o)
		if meant := f.meaning(user, c.Formula).symbol; meant != nil && f.use(&o, meant) && !f.isTied(&o) {
			uses = append(uses, o)
		}
	}))
	return uses
}

// use completes a chain's occurrence, now that its symbol is known. It reports false if it is none.
func (f *follower) use(o *graph.Occurrence, meant *graph.Symbol) bool {
	end := f.endAt(meant, f.file(o.File).Lang())
	isQualifier := meant.Kind == graph.KindFile && o.Use != graph.UseImport
	holdsData := o.Indirect && !meant.Kind.Callable() && meant.Kind != graph.KindClass
	if isQualifier || holdsData || end.accessor && o.Use == graph.UseWrite { // a write calls the setter, and not that getter
		return false
	}
	o.Symbol = meant.Key
	end.decide(o)
	return true
}

// isTied reports whether a use follows from a tie as well. Only one that may mean an extension has both a chain and a dependency's symbol.
func (f *follower) isTied(o *graph.Occurrence) bool {
	if f.ties.to[o.Symbol] == nil || !f.file(o.File).Lang().Properties {
		return false
	}
	stored, err := f.OccurrencesIn(o.File, o.Line, o.Line)
	f.check(err)
	return slices.ContainsFunc(stored, func(other graph.Occurrence) bool {
		return other.Col == o.Col && f.ties.at(other.Symbol, other.Position()) != nil
	})
}
