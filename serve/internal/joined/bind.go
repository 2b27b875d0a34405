package joined

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// A binding is what a follower keeps while it ties the members' symbols. To find an inherited
// member it needs the ties of the provider, so each symbol is tied when it is first asked for.
type binding struct {
	bound    map[graph.Key][]Tie // with those that lead to no symbol
	variants map[*Member]map[graph.Key][]graph.Variant
	imports  map[graph.Key][]claim
	shops    map[*Member]*shop
	stock    int // how much the shops hold
	passings int // how many packages the name at hand was passed through
}

// mostStock is how many files, exports and symbols the shops carry from one user to the next.
const mostStock = 100_000

// bind ties those of a user's dependencies' symbols that other members provide.
// A symbol's ties are adjacent, and those to the provider that fits best come first.
func (f *follower) bind(user *Member) (all []Tie) {
	if f.stock > mostStock {
		f.shops, f.stock = map[*Member]*shop{}, 0
	}
	paths := f.modulesAtHand(user)
	if len(paths) == 0 {
		return nil
	}
	outside, err := raised(user.raiseSymbol)(user.DB.SymbolsOutside(paths...))
	f.check(err)
	var keys []graph.Key
	for i := range outside {
		f.symbols[outside[i].Key], keys = &outside[i], append(keys, outside[i].Key)
	}
	for key, variants := range f.variantsOf(user) { // what one package declares, another may pass on
		if slices.ContainsFunc(variants, func(v graph.Variant) bool { return f.mayProvide(user, v.Imported.Module) }) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		f.steps = 0
		all = append(all, f.tiesOf(key)...)
	}
	delete(f.variants, user)
	return all
}

// modulesAtHand returns the paths of the modules that a user imports, and another member may provide.
func (f *follower) modulesAtHand(user *Member) []string {
	paths, err := user.DB.PackagesOutside()
	f.check(err)
	return slices.DeleteFunc(paths, func(path string) bool { return !f.mayProvide(user, strings.TrimPrefix(path, graph.ExternalPrefix)) })
}

// tiesOf returns the ties of a dependency's symbol.
func (f *follower) tiesOf(key graph.Key) []Tie {
	if all, isBound := f.bound[key]; isBound {
		return all
	}
	f.bound[key] = nil // so that a cycle of graphs ends here
	outside, steps := f.symbol(key), f.steps
	claims, places := f.claimsOn(outside)
	var all []Tie
	total := 0
	for _, c := range claims {
		f.steps, total = 0, total+len(places[c])
		for _, tie := range f.settle(outside, c) {
			i := slices.IndexFunc(all, tie.sameEnd)
			if i < 0 {
				i, all = len(all), append(all, tie)
			}
			all[i].places = append(all[i].places, places[c]...)
		}
	}
	for i := range all {
		if slices.SortFunc(all[i].places, comparePositions); len(all[i].places) == total {
			all[i].places = nil
		}
	}
	slices.SortStableFunc(all, func(a, b Tie) int { return cmp.Or(a.rank-b.rank, a.Provider.place-b.Provider.place) })
	f.bound[key], f.steps = all, steps
	return all
}

// meantBy returns the symbols that a dependency's symbol stands for in the provider that fits best, with a class for its constructors.
func (f *follower) meantBy(key graph.Key) (all []*graph.Symbol) {
	for _, tie := range best(slices.DeleteFunc(slices.Clone(f.tiesOf(key)), func(tie Tie) bool { return tie.To == 0 })) {
		s := f.symbol(tie.To)
		if s.Kind == graph.KindConstructor && f.langOf(s).Overloads {
			s = f.symbol(s.Parent)
		}
		if !slices.ContainsFunc(all, func(other *graph.Symbol) bool { return other.Key == s.Key }) {
			all = append(all, s)
		}
	}
	return all
}

// exported returns the symbols that a dependency's module offers under a name, to a file that imports all of it.
func (f *follower) exported(imported graph.Key, name string) (all []*graph.Symbol) {
	outside := f.symbol(imported)
	for _, c := range f.importsOf(outside) {
		for _, s := range f.suppliers(f.MemberOf(imported), c, strings.TrimPrefix(outside.Path, graph.ExternalPrefix)) {
			for _, r := range f.imported(s, strings.TrimPrefix(outside.Qualified+"."+name, "."), c) {
				if r.symbol != nil {
					all = append(all, r.symbol)
				}
			}
			if all != nil {
				return all
			}
		}
	}
	return nil
}

// importsOf returns the claims of the imports that name a dependency's symbol as its id does.
func (f *follower) importsOf(outside *graph.Symbol) []claim {
	if _, isRead := f.imports[outside.Key]; !isRead {
		claims, _ := f.claimsOn(outside)
		f.imports[outside.Key] = slices.DeleteFunc(claims, func(c claim) bool { return c.use != graph.UseImport || c.Imported.Module != "" })
	}
	return f.imports[outside.Key]
}

func comparePositions(a, b graph.Position) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}

// settle returns the ties for one claim. The name as it is imported goes first, since that is what
// must hold in any version. What an indexer found in the user's own version stands in for it.
func (f *follower) settle(outside *graph.Symbol, c claim) (all []Tie) {
	user, id := f.MemberOf(outside.Key), graph.Import{Module: strings.TrimPrefix(outside.Path, graph.ExternalPrefix), Name: outside.Qualified}
	c.stated = c.stated && id.Name != ""
	var byReceiver graph.Import
	isStatedMember := c.stated && strings.Contains(id.Name, ".")
	if isStatedMember {
		byReceiver, c.Imported = c.Imported, graph.Import{}
	}
	imported := cmp.Or(c.Imported, id)
	var lacking []supplier
	ask := func(s supplier, found []referent) {
		chosen := f.pick(found, c)
		if found == nil {
			lacking = append(lacking, s)
		}
		rivals := f.rivals(chosen, c)
		for _, r := range chosen {
			if !slices.ContainsFunc(all, func(other Tie) bool { return other.To == r.symbol.Key }) {
				all = append(all, Tie{
					From: outside.Key, To: r.symbol.Key, Provider: r.Provider, Confidence: r.confidence,
					rank: s.rank, end: f.endAt(r.symbol, c.lang), rivals: rivals,
				})
			}
		}
	}
	suppliers, declaring := f.suppliers(user, c, imported.Module), []supplier(nil)
	if c.stated {
		declaring = f.suppliers(user, c, id.Module)
	}
	for _, s := range suppliers {
		if s.rank == unrequired && len(all) > 0 && all[0].rank != unrequired { // a namesake of the package that is required
			break
		}
		var found []referent
		if c.Imported.Module != "" || !c.stated || !rulesOf[c.ecosystem].flat {
			found = f.imported(s, imported.Name, c)
		}
		if i := slices.IndexFunc(declaring, func(other supplier) bool { return other.Provider == s.Provider }); i >= 0 && !isKnown(found) {
			found = f.declaredAs(declaring[i], id.Name, c)
		}
		if found == nil && isStatedMember && rulesOf[c.ecosystem].stubbed {
			found = f.moved(s, outside, byReceiver, c)
		}
		ask(s, found)
	}
	for _, s := range declaring {
		if len(all) == 0 && !slices.ContainsFunc(suppliers, func(other supplier) bool { return other.Provider == s.Provider }) {
			c.Imported = graph.Import{}
			ask(s, f.declaredAs(s, id.Name, c))
		}
	}
	for _, s := range lacking { // several packages can share a module
		if !slices.ContainsFunc(all, func(tie Tie) bool { return tie.To != 0 && tie.Provider.Package.Name != s.Package.Name }) {
			all = append(all, Tie{From: outside.Key, Provider: s.Provider, Confidence: s.confidence, rank: s.rank})
		}
	}
	return all
}

func (t Tie) sameEnd(other Tie) bool {
	return t.To == other.To && t.Provider == other.Provider && t.Confidence == other.Confidence && t.end == other.end && slices.Equal(t.rivals, other.rivals)
}

// HoldsAt reports whether a place that names From means To. One id of a dependency stands for
// all overloads, for the namesakes in an npm package or a crate, and for those of other ecosystems.
func (t Tie) HoldsAt(at graph.Position) bool {
	_, found := slices.BinarySearchFunc(t.places, at, comparePositions)
	return found || t.places == nil
}
