package downstream

import (
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/apidiff"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/serve/internal/query"
)

// findSupplied finds the values of a broken type that users write out in place: objects, functions and classes without a name.
func (f *finder) findSupplied(b *apidiff.Break) {
	typ := b.Type()
	if typ == nil || typ.Key < 0 {
		return
	}
	naming := func() []query.Row { return f.Naming(f.Symbol(typ.Key)) }
	if b.Cause == apidiff.Removed && b.IsParameter() {
		f.add(b, query.Where(naming(), func(r query.Row) bool { return r.Use == graph.UseCall }), always(header.MayBreak))
	}
	if typ.Kind != graph.KindInterface && typ.Kind != graph.KindType && b.Cause != apidiff.Required {
		return
	}
	judge := func(supplied func(header.Call) []header.Supply) func(query.Row) header.Verdict {
		return func(r query.Row) (worst header.Verdict) {
			if text := f.IndexedText(r.File.Key); r.Line <= text.Count() {
				for _, s := range supplied(header.CallAt(r.File.Lang(), text, r.Line, r.Col)) {
					worst = max(worst, ofSupply(b, s))
				}
			}
			return worst
		}
	}
	f.add(b, naming(), judge(header.Call.Supplied))
	takers := b.Takers(typ)
	for _, key := range slices.Sorted(maps.Keys(takers)) {
		if key > 0 {
			f.add(b, f.Naming(f.Symbol(key)), judge(func(call header.Call) []header.Supply { return takers[key].Supplied(call, typ.Name) }))
		}
	}
}

// ofSupply judges a value that is written out for a broken type.
func ofSupply(b *apidiff.Break, s header.Supply) header.Verdict {
	switch {
	case b.Cause == apidiff.Required && slices.Contains(s.Members, b.New.Name):
	case b.Cause == apidiff.Required && (s.IsObject || s.IsFunction):
		return header.Breaks
	case b.Cause == apidiff.Required:
		return header.MayBreak
	case b.Old.Kind.IsType():
		if b.Cause == apidiff.Signature && b.Verdict == header.Breaks {
			return header.MayBreak
		}
	case slices.Contains(s.Members, b.Old.Name), s.IsFunction && b.Old.Flags&graph.Abstract != 0:
		return header.MayBreak
	}
	return header.Fits
}
