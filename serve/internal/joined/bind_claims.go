package joined

import (
	"cmp"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/header"
)

// A claim is what some uses say of a dependency's symbol. Those with the same claim have the same ties.
type claim struct {
	graph.Naming
	ecosystem graph.Ecosystem
	lang      *language.Language
	use       graph.Use
	stated    bool // an indexer read the dependency, so the id is the name as it is declared
}

// claimsOn groups the places that mean a dependency's symbol: its uses, and the declarations that extend or override it.
func (f *follower) claimsOn(outside *graph.Symbol) (claims []claim, places map[claim][]graph.Position) {
	places = map[claim][]graph.Position{}
	add := func(at graph.Position, naming graph.Naming, use graph.Use, stated bool) {
		home := f.file(at.File)
		c := claim{naming, home.Ecosystem(), home.Lang(), use, stated}
		if places[c] == nil {
			claims = append(claims, c)
		}
		places[c] = append(places[c], at)
	}
	uses, errUses := f.OccurrencesOf(outside.Key)
	below, errBelow := f.RelationsTo(outside.Key)
	f.check(cmp.Or(errUses, errBelow))
	usual, namings := f.namingsOf(outside.Key)
	inHeaders := map[graph.Key]graph.Naming{}
	for _, o := range uses {
		naming, isListed := namings[o.Position()]
		if !isListed {
			naming = usual
		}
		if add(o.Position(), naming, o.Use, o.Confidence != graph.Inferred); o.Use == graph.UseExtends || o.Use == graph.UseImplements {
			inHeaders[o.Within] = naming
		}
	}
	for _, r := range below {
		heir := f.symbol(r.From)
		naming, isInHeader := inHeaders[r.From]
		switch lang := f.langOf(heir); {
		case heir.External() || !r.Direct && r.Kind != graph.Overrides && len(uses) > 0:
			continue
		case r.Kind == graph.Overrides && lang.Overloads:
			if o, ok := header.OverloadOf(lang, heir.Signature, heir.Name); ok {
				naming.Call = o.String()
			}
		case !isInHeader:
			naming = usual
		}
		use := graph.UseExtends
		if r.Kind == graph.Overrides {
			use = graph.UseValue
		}
		add(positionOf(heir), naming, use, r.Confidence != graph.Inferred)
	}
	return claims, places
}

func positionOf(s *graph.Symbol) graph.Position {
	return graph.Position{File: s.File, Line: s.Line, Col: s.Col}
}

func (f *follower) langOf(s *graph.Symbol) *language.Language {
	if s.External() {
		return language.Named("")
	}
	return f.file(s.File).Lang()
}

// namingsOf returns the naming of most uses of a dependency's symbol, and those of the rest.
func (f *follower) namingsOf(key graph.Key) (usual graph.Naming, others map[graph.Position]graph.Naming) {
	user := f.MemberOf(key)
	others = map[graph.Position]graph.Naming{}
	for _, v := range f.variantsOf(user)[key] {
		if v.Places == nil {
			usual = v.Naming
		}
		for _, at := range v.Places {
			at.File = user.FileKey(at.File)
			others[at] = v.Naming
		}
	}
	return usual, others
}

func (f *follower) variantsOf(user *Member) map[graph.Key][]graph.Variant {
	if f.variants[user] == nil {
		all, err := user.DB.Variants()
		f.check(err)
		f.variants[user] = map[graph.Key][]graph.Variant{}
		for _, v := range all {
			f.variants[user][user.Key(v.Symbol)] = append(f.variants[user][user.Key(v.Symbol)], v)
		}
	}
	return f.variants[user]
}

// An end is what of a real symbol decides how a place uses it.
type end struct {
	kind     graph.Kind
	converts bool // a call of a type makes nothing
	accessor bool // to read or write it is to call it
}

// endAt returns that of a symbol, for a user in a language.
func (f *follower) endAt(s *graph.Symbol, user *language.Language) end {
	home := f.file(s.File)
	return end{s.Kind, rulesOf[home.Ecosystem()].converts, s.Kind == graph.KindMethod && user.Properties && !home.Lang().Properties && isAccessor(s.Name)}
}

// decide tells the use of a place whose own graph did not know what kind of symbol it names.
func (e end) decide(o *graph.Occurrence) {
	switch {
	case e.accessor && (o.Use == graph.UseRead || o.Use == graph.UseWrite):
		o.Use = graph.UseCall
	case o.Use == graph.UseRead && e.kind.Callable():
		o.Use = graph.UseValue
	case e.kind.IsType() && (o.Use == graph.UseRead || o.Use == graph.UseValue || o.Use == graph.UseCall && e.converts):
		o.Use, o.EndLine, o.EndCol = graph.UseType, 0, 0
	case o.Use == graph.UseValue && !e.kind.Callable():
		o.Use = graph.UseRead
	}
}
