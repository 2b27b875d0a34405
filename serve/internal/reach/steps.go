package reach

import (
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// A reader that has no graph, as the exported viewer has none, can still give the answers of
// [Impact] and [Chains]: this file writes out each step that those would take from a symbol.

// A Step leads from a symbol to one that depends on it.
type Step struct {
	User       graph.Key
	Reason     string
	Confidence graph.Confidence
	Named      graph.Key // the symbol that the user names, or zero; a walk takes steps in this order
}

// Steps are all that [Impact] does with one symbol.
type Steps struct {
	Seeds     []*graph.Symbol   // what it stands for as a target
	Written   []Step            // to the code that names it, or a stand-in
	Unwritten map[string][]Step // by the reason for which it was reached, where that matters; else under ""
	Routes    []Step            // to the requests for a type, unless it was reached from a symbol that is Routed
	Routed    bool
	Loaded    bool // as a seed, it leads on to whatever loads its file

	// A field or a type is shaped if reflection may read it, or it was reached from one that is.
	Shapeable bool
	Shaped    bool      // as a seed
	Shapes    graph.Key // the type that then holds it, and is shaped too
}

// StepsFrom returns a symbol's steps.
func StepsFrom(v *query.View, s *graph.Symbol) Steps {
	w, signals := query.Kept(v, func(v *query.View) *walk { return newWalk(v, nil, false) }), crossingsOf(v)
	w.followed, w.shaped = map[node]bool{}, map[graph.Key]bool{}
	seed := Reached{Symbol: s, Reason: isTarget}
	all := Steps{
		Seeds: v.WithContents([]*graph.Symbol{s}), Routed: signals.served[s.Key] != nil, Loaded: w.starts([]Reached{seed}) != nil,
		Shapeable: s.Kind == graph.KindField || s.Kind.IsType(), Shaped: w.shapes(&seed),
	}
	if s.Kind == graph.KindField && v.Symbol(s.Parent).Kind.IsType() {
		all.Shapes = s.Parent
	}
	all.Written = distinctSteps(func(link visit) { w.written(map[graph.Key]*Reached{s.Key: &seed}, link) }, func() graph.Key { return w.site.Symbol })
	unnamed := func() graph.Key { return 0 }
	if s.Kind.IsType() {
		all.Routes = distinctSteps(func(link visit) { w.cross(signals.to(v, s), &seed, link) }, unnamed)
	}
	unwritten := func(from Reached) []Step {
		clear(w.shaped)
		steps := distinctSteps(func(link visit) { w.unwritten(&from, link) }, unnamed)
		return slices.DeleteFunc(steps, func(step Step) bool { return slices.Contains(all.Routes, step) })
	}
	all.Unwritten = map[string][]Step{"": unwritten(Reached{Symbol: s, Distance: 1})}
	ways := []Reached{seed}
	if !s.Kind.Callable() {
		for _, reason := range []string{verbs[graph.UseCall], verbs[graph.UseValue], initialises, isServedBy} {
			ways = append(ways, Reached{Symbol: s, Distance: 1, Reason: reason})
		}
	}
	for _, from := range ways {
		if steps := unwritten(from); !slices.Equal(steps, all.Unwritten[""]) {
			all.Unwritten[from.Reason] = steps
		}
	}
	return all
}

// distinctSteps returns the first of each kind among the steps that take visits.
func distinctSteps(take func(visit), named func() graph.Key) (steps []Step) {
	taken := map[Step]bool{}
	take(func(_ *Reached, user graph.Key, reason string, c graph.Confidence) {
		if step := (Step{user, reason, c, named()}); user != 0 && !taken[step] {
			steps, taken[step] = append(steps, step), true
		}
	})
	return steps
}

// A Unit is files that are loaded together.
type Unit struct {
	Files   []*graph.File
	Tests   []*graph.Symbol
	Loaders []graph.FileKey
}

// Units returns what [Impact] walks from a seed that is [Steps.Loaded].
func Units(v *query.View) (units []Unit) {
	l := loadingOf(v, v.DB.Local)
	for _, key := range slices.Sorted(maps.Keys(l.files)) {
		unit := Unit{Files: l.files[key], Loaders: l.loaders[key]}
		for _, f := range unit.Files {
			if f.Flags&graph.TestFile != 0 {
				unit.Tests = append(unit.Tests, query.Where(v.SymbolsIn(f.Key), query.IsTest)...)
			}
		}
		units = append(units, unit)
	}
	return units
}

// A Site is a hop that ends at a symbol.
type Site struct {
	graph.Occurrence
	Doubt    int    // the chains with the least in all come first
	Crossing string // as [Crossing] gives it
}

// Hops are all that [Chains] does with one symbol.
type Hops struct {
	Starts, Ends []graph.Key // what it stands for at either end of a chain
	Sites        []Site
	Holding      []Site           // in place of those, if the chain goes on from it by a value; nil if they are the same
	Through      []graph.Relation // of like ones, a search follows only as many as it wants chains
}

// HopsTo returns a symbol's hops.
func HopsTo(v *query.View, s *graph.Symbol) Hops {
	t := query.Target{s}
	all := Hops{Starts: startsOf(v, t), Ends: v.Parts(t)}
	search := &chainSearch{View: v, follows: func(r graph.Relation) bool {
		all.Through = append(all.Through, r)
		return true
	}}
	plain := search.sites(s.Key)
	crossings := map[graph.Occurrence]string{}
	for _, sender := range slices.Backward(sendersOf(v, s, plain)) {
		crossings[asCall(sender, s.Key)] = sent(sender)
	}
	rated := func(occurrences []graph.Occurrence) []Site {
		sites := make([]Site, len(occurrences))
		for i, o := range occurrences {
			sites[i] = Site{o, doubt(&o), crossings[o]}
		}
		return sites
	}
	all.Sites = rated(plain)
	if !s.Kind.Callable() {
		search.onward = map[graph.Key][]Hop{s.Key: {{Occurrence: graph.Occurrence{Use: graph.UseValue}}}}
		search.follows = query.AtMost(1)
		if holding := search.sites(s.Key); !slices.Equal(holding, plain) {
			all.Holding = rated(holding)
		}
	}
	return all
}
