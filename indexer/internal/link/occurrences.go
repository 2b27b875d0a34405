package link

import (
	"cmp"
	"slices"

	"example.com/codegraph/indexer/internal/indirect"
	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A use is a site and its target, or a call that has none.
type use struct {
	site       syntax.Expr
	symbol     *resolve.Symbol
	confidence graph.Confidence
	exact      bool
	naming     *graph.Naming

	// Set by [linker.settle], since what is known of a dependency's symbol grows with later files.
	ofInterface bool
	key         graph.Key // zero if it is not worth an occurrence
}

// resolveSites finds what each name in a file refers to.
func (l *linker) resolveSites(f *file) resolved {
	uses := make([]use, 0, len(f.parsed.Exprs)/3)
	echoes := l.requestEchoes(f)
	targets := make([]indirect.Target, len(f.parsed.Exprs))
	for id := range f.parsed.Exprs {
		switch e := &f.parsed.Exprs[id]; {
		case !e.IsSite():
		case e.Flags&syntax.Silent == 0:
			before := len(uses)
			uses = l.appendUses(uses, f, syntax.ExprID(id))
			for i := before; i < len(uses); i++ {
				uses[i].naming = l.naming(f, syntax.ExprID(id), &uses[i])
			}
			if f.hasFallback(e) {
				f.leaveOpen(e, graph.FormName)
			}
			if len(uses) == before+1 {
				targets[id] = indirect.Target{Symbol: uses[before].symbol, Exact: uses[before].exact}
			}
		default:
			if echo := l.noteSilent(f, syntax.ExprID(id)); echo != nil {
				echoes = append(echoes, *echo)
			}
		}
	}
	f.withMoves(func() { l.indirect.Read(f.parsed, f.Lang(), targets) })
	uses = append(uses, l.takeTemplates(f)...)
	for _, u := range l.referencesWithoutSite(f) {
		uses, f.settled = append(uses, u), append(f.settled, stretch{u.site.Pos, u.site.End})
	}
	uses = append(uses, l.mentioned(f)...)
	uses = append(uses, l.swept(f)...)
	for i := range uses {
		l.settle(f, &uses[i])
	}
	return resolved{uses: uses, echoes: echoes}
}

// settle completes a use with all that depends on its symbol.
func (l *linker) settle(f *file, u *use) {
	if u.symbol == nil {
		return
	}
	f.recoverCall(u)
	f.callAccessor(u)
	if how, ok := classify(f.parsed, &u.site, u.symbol); ok {
		u.site.Use, u.key, u.ofInterface = how, l.key(u.symbol), u.symbol.Kind == graph.KindInterface
	}
}

// appendUses takes the indexer's targets for a site, else the resolver's.
func (l *linker) appendUses(uses []use, f *file, id syntax.ExprID) []use {
	e := &f.parsed.Exprs[id]
	if e.Op == syntax.Import {
		return l.appendImport(uses, f, id)
	}
	if e.Op == syntax.Request {
		return l.appendRequest(uses, f, id)
	}
	called := e.Use == graph.UseCall
	var buffer [2]*resolve.Symbol
	targets, local := l.targets(f, e, buffer[:0])
	targets = l.checkMembers(f, id, targets)
	if len(targets) == 0 && !local {
		targets = l.appendBuiltin(l.appendNamesake(targets, f, id), f, id)
	}
	if len(targets) > 0 {
		exact := l.program.IsExact(f.parsed, e)
		confidence := graph.Precise
		if called && len(targets) > 1 && f.parsed.Rules.Labeled && targets[0].Kind.IsType() && !targets[1].Kind.IsType() {
			uses = append(uses, use{site: *e, symbol: targets[0]}) // the call is its constructor's
			uses[len(uses)-1].site.Use, targets = graph.UseType, targets[1:]
		}
		if called && len(targets) > 1 { // on a value of one of several types
			confidence = graph.Dispatch
		}
		for _, s := range targets {
			uses = append(uses, use{site: *e, symbol: s, confidence: confidence, exact: exact})
		}
		if s := targets[0]; f.parsed.Rules.Labeled && l.inactive[s.Qualified] { // on another platform it means that one
			f.leaveOpen(e, f.formOf(e))
		}
		if e.Op == syntax.Member && l.isMixed(f, e.X) {
			uses = l.appendAlternatives(uses, f, id, targets)
		}
		if called {
			l.countCall(f, true, nil)
		}
		return uses
	}
	answer := l.program.Resolve(f.parsed, id)
	if _, isRuledOut := slices.BinarySearch(f.ruledOut, e.Pos); isRuledOut {
		answer = resolve.Answer{}
	} else if answer.Symbol == nil && e.Op == syntax.Member {
		if several := l.appendAlternatives(uses, f, id, nil); len(several) > len(uses) {
			uses, answer.Symbol = several[:len(several)-1], several[len(several)-1].symbol
		}
	}
	if local && e.Op == syntax.Name && e.Use != graph.UseImport && !f.parsed.Bindings[e.X].Alias && e.Flags&syntax.Embedded == 0 && !f.inMarkup(e.Pos) {
		answer.Symbol = nil // the indexer knows the scopes better
	}
	if local && f.parsed.BareAccessors && e.Op == syntax.Member && e.Use != graph.UseImport {
		answer.Symbol = nil // a parameter, or a member that the parser missed
	}
	if f.isFalseProp(e, answer.Symbol) || l.mayBeExtension(f, e, answer.Symbol) {
		answer.Symbol = nil
	}
	if called {
		var missing *resolve.Symbol
		if f.parsed.Precise && l.isMissing(f, answer.Symbol) {
			missing = answer.Symbol
		}
		l.countCall(f, missing == nil && (answer.Symbol != nil || answer.Local || local), missing)
	}
	if l.program.MayChain(f.parsed, id, answer) {
		f.lost = append(f.lost, id)
	}
	if answer.Symbol == nil {
		f.noteUnresolved(e, answer.Local && !answer.Open || local && !f.isImported(e))
	} else if answer.Open || l.isGuessed(f, answer.Symbol) {
		f.leaveOpen(e, f.formOf(e))
	}
	switch {
	case answer.Symbol != nil && answer.Symbol.File == f.parsed && answer.Symbol.Pos == e.Pos: // it declares it
	case answer.Symbol != nil && answer.Symbol.Kind == graph.KindFile && local: // the indexer found a module too
		uses = append(uses, use{site: *e, symbol: answer.Symbol})
	case answer.Symbol != nil:
		uses = append(uses, use{site: *e, symbol: answer.Symbol, confidence: graph.Inferred, exact: answer.Exact})
	case called && answer.Class != nil:
		uses = append(uses, use{site: *e, symbol: answer.Class, confidence: graph.Inferred})
	case called && !answer.Local && (!local || e.Op == syntax.Member) && l.declared[f.parsed.NameOf(e)]:
		uses = append(uses, use{site: *e})
	}
	return uses
}

// appendNamesake lets the scopes choose among the declarations to which the
// indexer gave one symbol, such as a function and one inside another.
func (l *linker) appendNamesake(found []*resolve.Symbol, f *file, id syntax.ExprID) []*resolve.Symbol {
	for _, o := range f.at(f.parsed.Exprs[id].Pos) {
		if g := l.global(f, o); g != nil && len(g.symbols) > 1 && !o.Definition {
			if s := l.program.Resolve(f.parsed, id).Symbol; slices.Contains(g.symbols, s) {
				return append(found, s)
			}
		}
	}
	return found
}

// appendBuiltin finds the method of a built-in type, as in err.Error(). The
// indexer names every other member, unless a dependency is missing.
func (l *linker) appendBuiltin(found []*resolve.Symbol, f *file, id syntax.ExprID) []*resolve.Symbol {
	e := &f.parsed.Exprs[id]
	if e.Op != syntax.Member || e.X == 0 || !f.parsed.Precise {
		return found
	}
	method := f.parsed.BuiltinMethod(f.parsed.NameOf(e))
	if method == nil {
		return found
	}
	if s := l.program.Resolve(f.parsed, id).Symbol; s == method || s == nil && e.Use == graph.UseCall && !l.lacksImport(f) {
		return append(found, method)
	}
	return found
}

// appendImport finds the module itself, since indexers name modules each in
// their own way. It is precise if the indexer found one too.
func (l *linker) appendImport(uses []use, f *file, id syntax.ExprID) []use {
	e := &f.parsed.Exprs[id]
	u := use{site: *e, symbol: l.program.Resolve(f.parsed, id).Symbol, confidence: graph.Inferred}
	if u.symbol == nil {
		return uses
	}
	if !l.isGuessed(f, u.symbol) {
		f.settled = append(f.settled, stretch{e.Pos, e.End})
	}
	if f.document != nil {
		_, found := slices.BinarySearchFunc(f.document.Occurrences, e, func(o scipread.Occurrence, e *syntax.Expr) int {
			if o.Start < e.Pos {
				return -1
			}
			return max(cmp.Compare(o.Start, e.End-1), 0)
		})
		if found {
			u.confidence = graph.Precise
		}
	}
	return append(uses, u)
}

// classify decides a site's use, now that its target is known. It reports false
// for what is not worth an occurrence.
func classify(f *resolve.File, site *syntax.Expr, target *resolve.Symbol) (graph.Use, bool) {
	how := site.Use
	switch kind := target.Kind; {
	case kind == graph.KindFile || kind == graph.KindPackage:
		return how, how == graph.UseImport // a qualifier says nothing that the name after it does not
	case target.External() && target.File != nil && kind.IsType():
		return how, false // a built-in type
	case how == graph.UseWrite && site.Flags&syntax.FieldKey != 0 && kind != graph.KindField && kind != "":
		how = graph.UseRead
	case how == graph.UseCall && site.Flags&syntax.Indexed != 0 && !kind.Callable() && !kind.IsType() && kind != "":
		how = graph.UseRead
	case how == graph.UseWrite && target.Name == f.NameOf(site)+"=": // a method, which the assignment calls
		how = graph.UseCall
	case how == graph.UseCall && !f.Steps().IsCall(target):
		how = graph.UseType
	}
	switch {
	case how == graph.UseRead && target.Kind.Callable():
		how = graph.UseValue
	case how == graph.UseRead && target.Kind.IsType():
		how = graph.UseType
	}
	return how, true
}

// symbolAround returns a function that gives the innermost symbol around each of some rising offsets.
func (f *file) symbolAround() func(offset int32) graph.Key {
	if f.component != 0 {
		return func(int32) graph.Key { return f.component }
	}
	isOwn := func(id syntax.DeclID) bool { return f.defined[f.parsed.Symbol(id)] == nil } // and not a stub's for another file
	inside := f.parsed.Innermost(isOwn)
	return func(offset int32) graph.Key { return f.parsed.Symbol(inside(offset)).Key }
}
