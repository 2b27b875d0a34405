package downstream

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/apidiff"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/query"
)

// A Hit is a line of another repository that a change breaks, or may.
type Hit struct {
	query.Row
	Verdict header.Verdict
	Break   *apidiff.Break
}

// Hits returns the worst for each line, in the order of [query.Sort], and apart from them the places that only may mean a broken symbol.
// The keys of the breaks' symbols must be those of the local graph, or below zero for what it lacks.
func (u *Users) Hits(breaks []apidiff.Break) (hits []Hit, possible []query.Row) {
	f := &finder{Users: u, untied: sync.OnceValue(u.dangling)}
	for i := range breaks {
		f.find(&breaks[i])
		f.findSupplied(&breaks[i])
		f.Check(breaks[i].Err())
	}
	f.findAmongRemoved(breaks)
	slices.SortStableFunc(f.hits, func(a, b Hit) int {
		return cmp.Or(query.CompareFiles(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(b.Verdict, a.Verdict))
	})
	isHit := map[[2]int32]bool{}
	for _, h := range f.hits {
		isHit[[2]int32{int32(h.File.Key), h.Line}] = true
	}
	f.possible = query.Where(f.possible, func(r query.Row) bool { return !isHit[[2]int32{int32(r.File.Key), r.Line}] })
	query.Sort(f.possible)
	return slices.CompactFunc(f.hits, func(a, b Hit) bool { return a.File.Key == b.File.Key && a.Line == b.Line }), f.possible
}

type finder struct {
	*Users
	untied   func() []query.Row
	hits     []Hit
	possible []query.Row
}

// add records the rows that do not fit. None is more surely broken than the API is.
func (f *finder) add(b *apidiff.Break, rows []query.Row, judge func(query.Row) header.Verdict) {
	for _, r := range rows {
		if verdict := min(judge(r), b.Verdict); verdict != header.Fits {
			f.hits = append(f.hits, Hit{r, verdict, b})
		}
	}
}

func always(v header.Verdict) func(query.Row) header.Verdict {
	return func(query.Row) header.Verdict { return v }
}

// indexed returns what broke as the local graph has it, if it does. One from after the change may have it in another form.
func (f *finder) indexed(b *apidiff.Break) []*graph.Symbol {
	switch {
	case b.Old.Kind == graph.KindFile, b.Old.Kind == graph.KindModule:
		return nil
	case b.Old.Key > 0:
		return []*graph.Symbol{f.Symbol(b.Old.Key)}
	case b.New != nil && b.New.Key > 0 && b.Cause != apidiff.Required:
		return []*graph.Symbol{f.Symbol(b.New.Key)}
	}
	var own []*graph.Symbol
	for _, s := range f.Keep(f.DB.Local.SymbolsNamed(b.Old.Name)) {
		if s.Path == b.Old.Path && s.Qualified == b.Old.Qualified {
			own = append(own, s)
		}
	}
	return own
}

func (f *finder) find(b *apidiff.Break) {
	switch own := f.indexed(b); b.Cause {
	case apidiff.Removed:
		f.findRemoved(b, own)
	case apidiff.Unlisted:
		for _, r := range append(f.Naming(own...), f.untied()...) {
			if f.Imports(r, b.Lost) {
				f.hits = append(f.hits, Hit{r, b.ForImporters, b})
			}
		}
	case apidiff.Signature:
		judge := func(r query.Row) header.Verdict { return f.ofUse(b, r) }
		f.add(b, f.uses(b, own), judge)
		f.add(b, f.Headers(query.Where(f.heirs(b, own), func(s *graph.Symbol) bool { return !s.Kind.IsType() })), always(f.ofOverrider(b)))
		if !b.Private {
			f.possible = append(f.possible, query.Where(f.Possible(own...), func(r query.Row) bool { return judge(r) != header.Fits })...)
		}
	case apidiff.Required:
		f.findUnfinished(b, own)
	case apidiff.Base:
		f.findBaseless(b, own)
	}
}

// uses returns the places that name what broke. Where a class stands for its constructor, those are the places that run that one.
func (f *finder) uses(b *apidiff.Break, own []*graph.Symbol) []query.Row {
	isConstructor := b.Old.Kind == graph.KindConstructor || b.Cause == apidiff.Signature && b.New != nil && b.New.Kind == graph.KindConstructor
	if !isConstructor || own == nil || !own[0].Kind.IsType() || !b.Language.Overloads {
		return f.Naming(own...)
	}
	return query.Where(f.Naming(own...), func(r query.Row) bool {
		used := f.Symbol(r.Used)
		return (r.Use == graph.UseCall || r.Use == graph.UseExtends) && (used.Kind.IsType() || b.Old.Kind.IsType() || apidiff.IsPrimary(b.Language, used))
	})
}

// findBaseless finds the uses of the members that a type lost with a base, and its own uses in the repositories that know the base.
func (f *finder) findBaseless(b *apidiff.Break, own []*graph.Symbol) {
	knows, isKnownToAll := map[string]bool{}, false
	for _, s := range b.Gone {
		switch {
		case s.External(), s.Key < 0:
			isKnownToAll = true
		case s.Kind.IsType():
			for _, r := range f.Naming(s) {
				knows[r.File.Repository] = true
			}
		default:
			f.add(b, f.Naming(s), always(header.MayBreak))
		}
	}
	f.add(b, query.Where(f.Naming(own...), func(r query.Row) bool {
		return r.Use != graph.UseImport && (isKnownToAll || knows[r.File.Repository])
	}), always(header.MayBreak))
}

func (f *finder) findRemoved(b *apidiff.Break, own []*graph.Symbol) {
	f.add(b, f.uses(b, own), always(header.Breaks))
	f.add(b, query.Where(f.untied(), func(r query.Row) bool {
		return f.Imports(r, b.Lost) || b.Old.Key < 0 && f.Symbol(r.Used).Qualified == b.Old.Qualified
	}), always(header.Breaks))
	if !b.Old.Kind.IsType() && b.Old.Kind != graph.KindConstructor && !b.Language.ImplicitInterfaces {
		f.add(b, f.Headers(f.heirs(b, own)), always(f.ofOverrider(b)))
	}
	if typ := b.Type(); typ != nil && typ.Key > 0 && own == nil {
		uses, err := f.DB.UsesOfLacking(typ.Key, b.Old.Name)
		f.Check(err)
		f.add(b, f.rows(uses), always(header.Breaks))
	}
	switch {
	case b.Private:
	case own != nil:
		f.possible = append(f.possible, f.Possible(own...)...)
	default:
		f.possible = append(f.possible, f.spelled(b.Old.Name, b.Lost == nil)...)
	}
}

// findAmongRemoved finds the calls that fit several overloads, all of which are gone.
func (f *finder) findAmongRemoved(breaks []apidiff.Break) {
	removed := map[graph.Key]*apidiff.Break{}
	for i := range breaks {
		if b := &breaks[i]; b.Cause == apidiff.Removed && b.Old.Key > 0 {
			removed[b.Old.Key] = b
		}
	}
	shared, _ := f.Undecided(slices.Sorted(maps.Keys(removed)))
	for _, o := range shared {
		f.add(removed[o.Symbol], f.rows([]graph.Occurrence{o}), always(header.Breaks))
	}
}

// spelled returns where users of the local packages write a name that nothing explains, as a member or not.
func (f *finder) spelled(name string, isMember bool) (rows []query.Row) {
	for _, m := range f.DB.Members[1:] {
		if !f.DB.Reaches(m, f.DB.Local) {
			continue
		}
		all, err := m.DB.Spellings([]string{name})
		f.Check(err)
		for _, s := range query.Where(all, func(s graph.Spelling) bool { return (s.Form == graph.FormMember) == isMember }) {
			rows = append(rows, query.Row{
				File: f.File(m.FileKey(s.File)), Line: s.Line, Col: s.Col, From: s.Line, To: s.Line,
				Symbol: m.Key(s.Within), Use: graph.UseMention, Confidence: graph.Inferred, Form: s.Form,
			})
		}
	}
	return rows
}

// ofOverrider judges a member that implements or overrides a broken one. Where types fit by shape, it may still compile and run.
func (f *finder) ofOverrider(b *apidiff.Break) header.Verdict {
	switch {
	case b.Cause == apidiff.Removed && b.Language.ByShape:
		return header.MayBreak
	case b.Cause == apidiff.Removed:
		return header.Breaks
	case b.Old.Kind == graph.KindConstructor:
		return header.Fits
	case b.Language.Headers.Hints:
		return min(b.Overriders, header.MayBreak)
	}
	return b.Overriders
}

// ofUse judges a use by the new form that suits it best.
func (f *finder) ofUse(b *apidiff.Break, r query.Row) header.Verdict {
	if r.Use == graph.UseImport {
		return header.Fits
	}
	if b.Changes == nil && (b.New == nil || b.New.Kind != graph.KindConstructor) { // else it has none that users can call
		return header.MayBreak
	}
	best, text := header.Breaks, f.IndexedText(r.File.Key)
	for _, change := range b.Changes {
		verdict := header.MayBreak
		switch isHeir := r.Use == graph.UseExtends || r.Use == graph.UseImplements; {
		case change.OnlyLimits() && (isHeir || r.Use == graph.UseWrite):
			verdict = header.Breaks
		case change.OnlyLimits(), b.Old.Kind.IsType() && change.New.Callable && r.Use == graph.UseType:
			verdict = header.Fits
		case (r.Use == graph.UseCall || r.Use == graph.UseMention || isHeir && b.Language.Headers.ListedInClass) && r.Line <= text.Count():
			call := header.CallAt(r.File.Lang(), text, r.Line, r.Col)
			call.IsBase = isHeir
			verdict = change.ForCall(call)
		}
		best = min(best, verdict)
	}
	return best
}

// findUnfinished finds the types and literals that lack a member which their type now requires.
func (f *finder) findUnfinished(b *apidiff.Break, own []*graph.Symbol) {
	heirs := f.heirs(b, own)
	if b.Old.Kind != graph.KindStruct && b.Old.Kind != graph.KindEnum {
		f.add(b, f.Headers(query.Where(heirs, func(s *graph.Symbol) bool { return f.lacks(s, b) })), func(r query.Row) header.Verdict {
			if f.hasMember(f.Symbol(r.Symbol), b.New.Name) { // perhaps another overload
				return header.MayBreak
			}
			return header.Breaks
		})
	}
	isData := !b.New.Kind.Callable() && b.Old.Kind != graph.KindInterface
	if !isData && (!b.Language.ByShape || b.Language.Headers.Hints) {
		return
	}
	f.add(b, f.Naming(own...), func(r query.Row) header.Verdict {
		switch r.Use {
		case graph.UseImport, graph.UseExtends, graph.UseImplements:
			return header.Fits
		case graph.UseCall:
			return header.Breaks
		}
		return header.MayBreak
	})
}

// lacks reports whether a type would have to add the member that a break requires.
func (f *finder) lacks(s *graph.Symbol, b *apidiff.Break) bool {
	embeds := func(o graph.Occurrence) bool { return o.Symbol == b.Old.Key }
	switch {
	case s.Kind == graph.KindInterface, s.Flags&graph.Abstract != 0, lines.Spells([]byte(s.Signature), "abstract"):
		return false
	case b.Language.ImplicitInterfaces && slices.ContainsFunc(f.OccurrencesWithin(s.Key), embeds):
		return false
	}
	return b.Language.Overloads || !f.hasMember(s, b.New.Name)
}

// hasMember reports whether a type, or a base of it outside the local repository, has a member of a name.
func (f *finder) hasMember(s *graph.Symbol, name string) bool {
	owners := []graph.Key{s.Key}
	for _, r := range f.Above(s.Key) {
		if !f.DB.MemberOf(r.To).IsLocal() {
			owners = append(owners, r.To)
		}
	}
	return slices.ContainsFunc(f.Keep(f.DB.SymbolsUnder(owners...)), func(m *graph.Symbol) bool { return m.Name == name && m.Flags&graph.Abstract == 0 })
}
