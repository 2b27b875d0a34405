package possibleuses

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/query"
)

// Where a value fits by its shape, a class need not name the interface that it serves:
//
//	class Saver(Protocol): def save(self)
//	class Disk:            def save(self)
//	def close(s: Saver):   s.save()
//
// The call is an occurrence of Saver.save alone, and yet may run Disk.save.

// Lookalikes are the members that share a name with some others, and may stand in
// for them with no relation in the graph.
type Lookalikes struct {
	Above []*graph.Symbol // of the interfaces that their types fit
	Below []*graph.Symbol // of the types that fit theirs, and of doubles in tests
	Peers []*graph.Symbol // the other methods of that name, which an untyped call may mean as well
}

// LookalikesOf returns those of some symbols.
func LookalikesOf(v *query.View, symbols []*graph.Symbol) Lookalikes {
	return lookalikes(v, symbols, false)
}

// lookalikes with onlyAbove reads less, and its other lists are not whole.
func lookalikes(v *query.View, symbols []*graph.Symbol, onlyAbove bool) (l Lookalikes) {
	byName, own := map[string][]*graph.Symbol{}, map[graph.Key]bool{}
	var members []*graph.Symbol
	for _, s := range symbols {
		own[s.Key] = true
		l.addNearMatches(v, s)
		if s.External() || !v.File(s.File).Lang().ByShape || !v.IsMember(s) ||
			s.Kind == graph.KindConstructor || s.Kind.IsType() || v.IsSpecial(s) {
			continue
		}
		byName[s.Name], members = append(byName[s.Name], s), append(members, s)
	}
	var namesakes []*graph.Symbol
	for home, group := range v.ByMember(members) {
		names := map[string]bool{}
		for _, s := range group {
			names[s.Name] = true
		}
		for _, s := range v.Keep(v.DB.MembersNamed(home, slices.Sorted(maps.Keys(names)), onlyAbove)) {
			if !own[s.Key] {
				own[s.Key], namesakes = true, append(namesakes, s)
			}
		}
	}
	if len(namesakes) == 0 {
		return l
	}
	sh := shapesOf(v, slices.Concat(namesakes, symbols))
	for _, other := range namesakes {
		// Many symbols of one name are one family of overrides, and the first few stand for it.
		for _, s := range byName[other.Name][:min(len(byName[other.Name]), mostCompared)] {
			if list := sh.place(&l, s, other); list != nil {
				*list = append(*list, other)
				break
			}
		}
	}
	return l
}

const mostCompared = 8

// place returns the list in which a namesake of s belongs, or nil.
func (sh *shapes) place(l *Lookalikes, s, other *graph.Symbol) *[]*graph.Symbol {
	home, there := sh.File(s.File), sh.File(other.File)
	switch {
	case home.Lang().Family != there.Lang().Family, s.Parent == other.Parent,
		there.Cause == graph.Fixture && home.Cause != graph.Fixture, s.Flags&graph.Static != other.Flags&graph.Static,
		slices.Contains(sh.above[s.Key], other.Key), slices.Contains(sh.above[other.Key], s.Key):
		return nil
	case sh.fits(s.Parent, other.Parent):
		return &l.Above
	case sh.fits(other.Parent, s.Parent):
		return &l.Below
	case !s.Kind.Callable() || !other.Kind.Callable(), home.Repository != there.Repository:
		return nil
	case there.Flags&graph.TestFile != 0 && home.Flags&graph.TestFile == 0 && sh.above[other.Key] == nil:
		return &l.Below
	}
	return &l.Peers
}

// shapes knows the members of some types.
type shapes struct {
	*query.View
	above   map[graph.Key][]graph.Key // what each symbol overrides, extends or implements
	members map[graph.Key]map[string]*graph.Symbol
}

// shapesOf reads what the types of some members have, in a few queries.
func shapesOf(v *query.View, members []*graph.Symbol) *shapes {
	sh := &shapes{View: v, above: map[graph.Key][]graph.Key{}, members: map[graph.Key]map[string]*graph.Symbol{}}
	var keys, owners []graph.Key
	for _, m := range members {
		keys, owners = append(keys, m.Key, m.Parent), append(owners, m.Parent)
	}
	relations, err := v.DB.RelationsFromAny(keys)
	v.Check(err)
	for _, r := range relations {
		if sh.above[r.From] = append(sh.above[r.From], r.To); r.Kind <= graph.Implements {
			owners = append(owners, r.To)
		}
	}
	if slices.ContainsFunc(v.Symbols(owners), isInterface) {
		for _, m := range v.Keep(v.DB.SymbolsUnder(owners...)) {
			if sh.members[m.Parent] == nil {
				sh.members[m.Parent] = map[string]*graph.Symbol{}
			}
			sh.members[m.Parent][m.Name] = m
		}
	}
	return sh
}

// isInterface reports whether a type is met by having its members.
func isInterface(s *graph.Symbol) bool {
	return s.Kind == graph.KindInterface || s.Kind == graph.KindType || s.Kind == graph.KindClass && lines.Spells([]byte(s.Signature), "Protocol")
}

// fits reports whether a type has all that an interface requires. Where that is nothing, it needs half of the rest.
func (sh *shapes) fits(typ, iface graph.Key) bool {
	if !isInterface(sh.Symbol(iface)) {
		return false
	}
	required, shared := 0, 0
	for name, m := range sh.members[iface] {
		has := sh.members[typ][name] != nil || slices.ContainsFunc(sh.above[typ], func(base graph.Key) bool { return sh.members[base][name] != nil })
		optional := strings.Contains(m.Signature, name+"?") || strings.Contains(m.Signature, name+"'?")
		if !has && !optional {
			return false
		}
		if has {
			shared++
		}
		if !optional {
			required++
		}
	}
	return required > 0 || 2*shared >= len(sh.members[iface])
}

// ByShape returns the uses of the interfaces' members that some symbols may serve.
func ByShape(v *query.View, symbols []*graph.Symbol) []query.Row {
	var uses []graph.Occurrence
	for _, s := range lookalikes(v, symbols, true).Above {
		uses = append(uses, v.OccurrencesOf(s.Key)...)
	}
	uses = slices.DeleteFunc(uses, func(o graph.Occurrence) bool {
		return !slices.ContainsFunc(symbols, func(s *graph.Symbol) bool { return v.DB.MayRun(o.File, s.Key) })
	})
	own := map[Spot]bool{} // on a value of a union, one name has several symbols
	for i := 0; i < len(symbols) && uses != nil; i++ {
		for _, o := range v.OccurrencesOf(symbols[i].Key) {
			own[Spot{o.File, o.Line, o.Col}] = true
		}
	}
	uses = slices.DeleteFunc(uses, func(o graph.Occurrence) bool { return o.Use == graph.UseMention || own[Spot{o.File, o.Line, o.Col}] })
	return AsPossible(v, v.OccurrenceRows(uses), symbols)
}

// AsPossible presents rows of other symbols as places that may match one of some by shape.
func AsPossible(v *query.View, rows []query.Row, symbols []*graph.Symbol) (possible []query.Row) {
	byName := map[string]graph.Key{}
	for _, s := range slices.Backward(symbols) {
		byName[s.Name] = s.Key
	}
	for _, r := range rows {
		name := v.Symbol(r.Symbol).Name
		if r.IsUse() {
			name = v.Symbol(r.Used).Name
		}
		r.Used, r.From, r.To, r.Use, r.Confidence, r.Form = cmp.Or(byName[name], symbols[0].Key), r.Line, r.Line, graph.UseMention, graph.Inferred, graph.FormShape
		if r, ok := today(v, r); ok {
			possible = append(possible, r)
		}
	}
	return possible
}

// Implementers returns the types that fit an interface by their shape alone, or for one of its members theirs.
func Implementers(v *query.View, iface *graph.Symbol) (types []*graph.Symbol) {
	if !iface.Kind.IsType() && isInterface(v.Symbol(iface.Parent)) {
		return LookalikesOf(v, []*graph.Symbol{iface}).Below
	}
	if !isInterface(iface) {
		return nil
	}
	types = v.Symbols(nearMatchesOf(v).below[iface.Key])
	if !v.FileOf(iface).Lang().ByShape {
		return types
	}
	members, seen := v.Members(iface.Key), map[graph.Key]bool{iface.Key: true}
	for _, r := range v.Below(iface.Key) {
		seen[r.From] = true
	}
	l := LookalikesOf(v, members)
	sh := shapesOf(v, slices.Concat(members, l.Above, l.Below))
	for _, m := range slices.Concat(l.Above, l.Below) {
		if owner := v.Symbol(m.Parent); !seen[owner.Key] && !isInterface(owner) && sh.fits(owner.Key, iface.Key) {
			types = append(types, owner)
		}
		seen[m.Parent] = true
	}
	return types
}
