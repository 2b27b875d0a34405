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
		if len(t.of[user.place]) == 0 {
			continue
		}
		f.trim()
		t.addUses(f.chainedUses(user))
		f.leaveOpen(user)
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

// leaveOpen makes possible places of the members that tie to nothing, since a type that is not known may have them.
func (f *follower) leaveOpen(user *Member) {
	var untied []graph.Key
	for _, tie := range f.ties.of[user.place] {
		if outside := f.symbol(tie.From); tie.To == 0 && outside.Name != outside.Qualified && outside.Qualified != "" {
			untied = append(untied, tie.From)
		}
	}
	each, err := f.OccurrencesOfEach(slices.Compact(untied))
	f.check(err)
	for _, o := range slices.Concat(each...) {
		if name := f.symbol(o.Symbol).Name; f.ties.at(o.Symbol, o.Position()) == nil {
			f.ties.open[name] = append(f.ties.open[name],
				graph.Spelling{Name: name, File: o.File, Line: o.Line, Col: o.Col, Within: o.Within, Form: graph.FormMember})
		}
	}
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
