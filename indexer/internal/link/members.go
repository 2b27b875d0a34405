package link

import (
	"slices"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// checkMembers corrects the indexer's targets for a member, where it guesses or tells too little.
func (l *linker) checkMembers(f *file, id syntax.ExprID, targets []*resolve.Symbol) []*resolve.Symbol {
	e := &f.parsed.Exprs[id]
	if e.Op != syntax.Member || f.document == nil {
		return targets
	}
	if len(targets) == 0 {
		return l.appendInherited(targets, f, id)
	}
	if f.parsed.Rules.GuessesKeywords && f.isKeyword(e) && !slices.Contains(targets, l.program.Resolve(f.parsed, id).Symbol) {
		return nil
	}
	if f.parsed.Rules.FirstOfUnion && l.isMixed(f, e.X) {
		f.leaveOpen(e, graph.FormMember)
	}
	if len(targets) == 1 {
		targets[0] = resolve.FirstField(targets[0])
	}
	return targets
}

// fitLabels drops the targets that a call's labels rule out. A type comes first, and stays beside
// a constructor only if no relation ties the two, as for an alias or an enum.
func (f *file) fitLabels(e *syntax.Expr, targets []*resolve.Symbol) []*resolve.Symbol {
	targets = slices.DeleteFunc(targets, func(s *resolve.Symbol) bool { return !f.parsed.Steps().Accepts(s, resolve.QueryAt(f.parsed, e)) })
	i := slices.IndexFunc(targets, func(s *resolve.Symbol) bool { return s.Kind.IsType() })
	if i < 0 || len(targets) != 2 {
		return targets
	}
	made, other := targets[i], targets[1-i]
	if made.HasSource() && (made.Kind == graph.KindClass || made.Kind == graph.KindStruct) && slices.Contains(made.Constructors, other) {
		return append(targets[:0], other)
	}
	return append(targets[:0], made, other)
}

// appendAlternatives adds the members that a site means on a value of one of several types, but for those that are known.
func (l *linker) appendAlternatives(uses []use, f *file, id syntax.ExprID, known []*resolve.Symbol) []use {
	for _, s := range f.parsed.Steps().Alternatives(f.parsed, id) {
		if !slices.Contains(known, resolve.FirstField(s)) {
			uses = append(uses, use{site: f.parsed.Exprs[id], symbol: s, confidence: graph.Inferred})
		}
	}
	return uses
}

// isKeyword reports whether a site is the name of a keyword argument.
func (f *file) isKeyword(e *syntax.Expr) bool {
	return e.Op == syntax.Member && f.parsed.Exprs[e.X].Op == syntax.Keywords
}

// appendInherited makes that assignment a use of the base's field. To the indexer it is a definition.
func (l *linker) appendInherited(found []*resolve.Symbol, f *file, id syntax.ExprID) []*resolve.Symbol {
	e := &f.parsed.Exprs[id]
	if !f.parsed.Rules.SharedFields || e.Use != graph.UseWrite || len(f.at(e.Pos)) == 0 {
		return found
	}
	if s := l.program.Resolve(f.parsed, id).Symbol; s.HasSource() && resolve.FirstField(s) != s {
		return append(found, resolve.FirstField(s))
	}
	return found
}

// mayBeExtension reports whether the resolver took for a library's member what the compiler did not
// find in that library, and what an extension in the repository could be.
func (l *linker) mayBeExtension(f *file, e *syntax.Expr, s *resolve.Symbol) bool {
	return s != nil && s.External() && e.Op == syntax.Member && e.Use != graph.UseImport && f.parsed.Precise && f.parsed.ScopedExtensions &&
		l.declared[s.Name] && !l.isMissing(f, s)
}

// callAccessor makes a call of a use that Kotlin writes as a property, and that means a getter or a setter of Java.
func (f *file) callAccessor(u *use) {
	isAccess := u.site.Use == graph.UseRead || u.site.Use == graph.UseWrite && !f.isKeyword(&u.site)
	if f.parsed.BareAccessors && isAccess && u.symbol.Kind == graph.KindMethod && (!u.symbol.HasSource() || !u.symbol.File.BareAccessors) {
		u.site.Use, u.site.Y = graph.UseCall, syntax.ExprID(u.site.End)
	}
}
