package query

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// References returns every occurrence of a target.
func (v *View) References(t Target) []graph.Occurrence {
	var all []graph.Occurrence
	var keys []graph.Key
	for _, s := range t {
		all, keys = append(all, v.OccurrencesOf(s.Key)...), append(keys, s.Key)
	}
	shared, _ := v.Undecided(keys)
	return Distinct(append(all, shared...))
}

// Undecided is [joined.DB.Undecided].
func (v *View) Undecided(symbols []graph.Key) (shared, open []graph.Occurrence) {
	shared, open, err := v.DB.Undecided(symbols)
	v.Check(err)
	return shared, open
}

// Callers returns the calls of a target and its uses as a value: those that
// name it or call a value that holds it, those that may dispatch to it, and those that construct with it.
func (v *View) Callers(t Target) []graph.Occurrence { return v.CallersThrough(t, AtMost(1)) }

// CallersThrough is [View.Callers] by way of only those relations to what a target
// overrides or constructs that follows accepts.
func (v *View) CallersThrough(t Target, follows func(graph.Relation) bool) []graph.Occurrence {
	var all []graph.Occurrence
	add := func(symbol graph.Key, least graph.Confidence, counts func(*graph.Occurrence) bool) {
		found, err := v.DB.OccurrencesOf(symbol)
		v.Check(err)
		all = slices.Grow(all, len(found))
		for i := range found {
			if o := &found[i]; counts(o) {
				o.Confidence = max(o.Confidence, least)
				all = append(all, *o)
			}
		}
	}
	var named []graph.Key
	for _, s := range t {
		add(s.Key, graph.Precise, Runs)
		named = append(named, s.Key)
		for _, r := range v.Above(s.Key) {
			switch {
			case r.Kind == graph.Overrides && follows(r):
				add(r.To, max(graph.Dispatch, r.Confidence), func(o *graph.Occurrence) bool { return dispatches(o) && v.DB.MayRun(o.File, s.Key) })
			case r.Kind == graph.Constructs && follows(r):
				add(r.To, r.Confidence, IsCall)
			}
		}
		if !s.Kind.IsType() {
			continue
		}
		for _, r := range v.Below(s.Key) {
			// A call that names an inherited constructor makes the base, not this class.
			if r.Kind == graph.Constructs && v.Symbol(r.From).Parent == s.Key {
				add(r.From, r.Confidence, Runs)
				named = append(named, r.From)
			}
		}
	}
	shared, _ := v.Undecided(named)
	return Distinct(append(all, Where(shared, func(o graph.Occurrence) bool { return Runs(&o) })...))
}

// Accesses returns the uses that may dispatch to a target and are no calls: those of an interface's property or associated type.
func (v *View) Accesses(t Target) []graph.Occurrence {
	var all []graph.Occurrence
	for _, s := range t {
		for _, r := range v.Above(s.Key) {
			if r.Kind == graph.Overrides && !slices.ContainsFunc(t, func(own *graph.Symbol) bool { return own.Key == r.To }) {
				all = append(all, Where(v.OccurrencesOf(r.To), func(o graph.Occurrence) bool {
					return !o.Exact && (o.Use == graph.UseRead || o.Use == graph.UseWrite || o.Use == graph.UseType) && v.DB.MayRun(o.File, s.Key)
				})...)
			}
		}
	}
	return Distinct(all)
}

// IsCall reports whether an occurrence is a call.
func IsCall(o *graph.Occurrence) bool { return o.Use == graph.UseCall }

// Runs reports whether an occurrence may run its symbol: a call, or a use as a value.
func Runs(o *graph.Occurrence) bool { return IsCall(o) || o.Use == graph.UseValue }

// IsIndirect reports whether an occurrence is a call of a value that holds its symbol.
func IsIndirect(o graph.Occurrence) bool { return o.Indirect }

// Named drops the indirect calls from a list, and so keeps the places that name their symbols.
func Named(all []graph.Occurrence) []graph.Occurrence { return slices.DeleteFunc(all, IsIndirect) }

func dispatches(o *graph.Occurrence) bool { return Runs(o) && !o.Exact }

// Distinct keeps one occurrence for each position, the most certain.
func Distinct(all []graph.Occurrence) []graph.Occurrence {
	slices.SortFunc(all, func(a, b graph.Occurrence) int {
		return int(cmp.Or(int32(a.File-b.File), a.Line-b.Line, a.Col-b.Col,
			int32(a.Confidence)-int32(b.Confidence), int32(a.Symbol-b.Symbol)))
	})
	return slices.CompactFunc(all, func(a, b graph.Occurrence) bool {
		return a.File == b.File && a.Line == b.Line && a.Col == b.Col
	})
}

// Callees returns the calls in a target's declarations and in the functions
// nested there, and apart from them the calls whose target is not known.
func (v *View) Callees(t Target) (calls []graph.Occurrence, unknown []graph.Unresolved) {
	for _, s := range t {
		for _, d := range v.Declarations(s) {
			// Lines at either end may be shared with the code around, though
			// those above the name hold only decorators.
			belongs := func(line int32, within graph.Key) bool {
				return line != d.Line && line != d.EndLine || v.Inside(within, s.Key)
			}
			all, err := v.DB.OccurrencesIn(d.File, d.StartLine, d.EndLine)
			v.Check(err)
			calls = append(calls, slices.DeleteFunc(all, func(o graph.Occurrence) bool { return !IsCall(&o) || !belongs(o.Line, o.Within) })...)
			open, err := v.DB.UnresolvedIn(d.File, d.StartLine, d.EndLine)
			v.Check(err)
			for _, u := range open {
				if belongs(u.Line, u.Within) {
					unknown = append(unknown, u)
				}
			}
		}
	}
	indirect := Where(calls, IsIndirect)
	slices.SortFunc(indirect, graph.CompareOccurrences)
	return append(Distinct(Named(calls)), slices.Compact(indirect)...), unknown
}

// Above returns the relations to what a symbol extends, implements, overrides or constructs.
func (v *View) Above(symbol graph.Key) []graph.Relation {
	relations, err := v.DB.RelationsFrom(symbol)
	v.Check(err)
	return relations
}

// Below returns the relations from what extends, implements, overrides or constructs a symbol.
func (v *View) Below(symbol graph.Key) []graph.Relation {
	relations, err := v.DB.RelationsTo(symbol)
	v.Check(err)
	return relations
}

// OccurrencesOf returns the uses that name a symbol, in order of position.
func (v *View) OccurrencesOf(symbol graph.Key) []graph.Occurrence {
	occurrences, err := v.DB.OccurrencesOf(symbol)
	v.Check(err)
	return Named(occurrences)
}

// OccurrencesWithin returns the occurrences that have a symbol as the innermost around them.
func (v *View) OccurrencesWithin(symbol graph.Key) []graph.Occurrence {
	occurrences, err := v.DB.OccurrencesWithin(symbol)
	v.Check(err)
	return Named(occurrences)
}

// OccurrencesIn returns the occurrences on a file's lines, both ends included.
func (v *View) OccurrencesIn(file graph.FileKey, from, to int32) []graph.Occurrence {
	occurrences, err := v.DB.OccurrencesIn(file, from, to)
	v.Check(err)
	return Named(occurrences)
}
