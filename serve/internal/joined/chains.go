package joined

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
)

// infer adds to the ties the uses that follow from the providers' types, and returns the relations that do.
func (s *shelf) infer(t *ties) (relations []graph.Relation, _ error) {
	f := &follower{catalog: catalog{shelf: s}, ties: t, lacking: map[graph.Key]bool{}, interfaces: map[Provider][]*methodSet{}}
	for _, tie := range slices.Concat(t.of...) {
		if t.from[tie.From] == nil {
			f.lacking[tie.From] = true
		}
	}
	for _, user := range s.Members {
		if len(t.of[user.place]) == 0 {
			continue
		}
		f.trim()
		t.addUses(slices.Concat(f.chainedUses(user), f.dottedUses(user)))
		relations = append(append(relations, f.overrides(user)...), f.implementations(user)...)
		if f.err != nil {
			return nil, fmt.Errorf("%s: %w", user.Name, f.err)
		}
	}
	return relations, nil
}

// chainedUses follows the chains of a user.
func (f *follower) chainedUses(user *Member) (uses []graph.Occurrence) {
	var file graph.FileKey
	f.check(user.DB.EachChain(func(c *graph.Chain) {
		if c.File != file {
			file, f.meanings = c.File, nil
		}
		f.steps = 0
		if meant := f.meaning(user, c.Formula).symbol; meant != nil {
			user.raiseOccurrence(&c.Occurrence)
			uses = f.appendUse(uses, c.Occurrence, meant)
		}
	}))
	return uses
}

// dottedUses follows the names that no provider declares, such as lib.Default.Run or that of
// a promoted method. Where that fails too, they become possible places.
func (f *follower) dottedUses(user *Member) (uses []graph.Occurrence) {
	var untied []graph.Key
	for _, tie := range f.ties.of[user.place] {
		if f.lacking[tie.From] {
			untied = append(untied, tie.From)
		}
	}
	each, err := f.OccurrencesOfEach(slices.Compact(untied))
	f.check(err)
	for _, all := range each {
		f.steps = 0
		outside, meant := f.symbol(all[0].Symbol), f.denote(all[0].Symbol, 0).symbol
		for _, o := range all {
			if meant != nil {
				uses = f.appendUse(uses, o, meant)
			} else if outside.Name != outside.Qualified && outside.Qualified != "" {
				f.ties.open[outside.Name] = append(f.ties.open[outside.Name],
					graph.Spelling{Name: outside.Name, File: o.File, Line: o.Line, Col: o.Col, Within: o.Within, Form: graph.FormMember})
			}
		}
	}
	return uses
}

// appendUse decides how a place uses its symbol, now that this is known.
func (f *follower) appendUse(uses []graph.Occurrence, o graph.Occurrence, meant *graph.Symbol) []graph.Occurrence {
	o.Symbol, o.Confidence = meant.Key, graph.Inferred
	isAccess := o.Use == graph.UseRead || o.Use == graph.UseWrite
	switch home := f.file(meant.File); {
	case meant.Kind == graph.KindFile && o.Use != graph.UseImport, o.Indirect && !meant.Kind.Callable() && meant.Kind != graph.KindClass:
		return uses
	case isAccess && meant.Kind == graph.KindMethod && f.file(o.File).Lang().Properties && !home.Lang().Properties && isGetter(meant.Name):
		if o.Use == graph.UseWrite { // which calls the setter instead
			return uses
		}
		o.Use = graph.UseCall
	case o.Use == graph.UseRead && meant.Kind.Callable():
		o.Use = graph.UseValue
	case meant.Kind.IsType() && (o.Use == graph.UseRead || o.Use == graph.UseCall && home.Ecosystem() == graph.GoModules):
		o.Use, o.EndLine, o.EndCol = graph.UseType, 0, 0
	}
	return append(uses, o)
}
