package reach

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

// A Coverage is the tests that reach some symbols, and those that may.
type Coverage struct {
	Tests    []Reached   // nearest first
	Possible []query.Row // where the walk met a place that may use what it had reached
	// Wider are the further tests that reach one of those places. Where that cannot be
	// known, as for a template, they are all other tests of the language, and Whole is set.
	Wider []*graph.Symbol
	Whole bool
	Evidence

	Tested, Unsure map[graph.Key]bool // the symbols on the way that a test reaches; those that a possible place does

	way    []Reached // the seeds, and all that is known to depend on them
	change change
}

// Cover is [Tests], and goes on through the possible places.
func Cover(v *query.View, seeds []*graph.Symbol, depth int) *Coverage {
	return newWalk(v, seeds, true).observed(depth, false)
}

// CoverEdits is [Cover] for edits, at any depth.
func CoverEdits(v *query.View, e Edits) *Coverage { return e.walk(v, true).observed(0, e.Pending) }

func (w *walk) cover(depth int) *Coverage {
	v := w.View
	w.needs = map[node][]node{}
	seeds, first := slices.Clone(w.newest), Symbols(w.newest)
	c := &Coverage{Tests: w.tests(depth)}
	c.Possible = PossibleOnTheWay(v, first, Symbols(w.found))
	c.way = slices.Concat(seeds, w.found)
	places := slices.Concat(c.Possible, v.NewCode(query.Where(first, isNamed)), storedClasses(v, Symbols(c.way)))

	var tests, unsure []graph.Key
	for _, t := range c.Tests {
		tests = append(tests, t.Key)
	}
	for _, place := range places {
		unsure = append(unsure, place.Used)
	}
	unsure = append(unsure, entered(v, slices.Concat(first, Symbols(w.found)))...)
	c.Tested, c.Unsure = w.neededBy(tests), w.neededBy(unsure)

	known, met := len(w.found), len(unsure) > 0
	for w.needs = nil; len(places) > 0 && depth == 0; {
		c.Whole = c.Whole || slices.ContainsFunc(places, isOutsideTheGraph)
		from := len(w.found)
		w.resume(places)
		further := Symbols(w.found[from:])
		places = slices.Concat(mayRun(v, further), openRequests(v, further), storedClasses(v, further))
	}
	c.Wider = query.Where(Symbols(w.found[known:]), query.IsTest)
	if c.Whole || met && len(c.Tests)+len(c.Wider) == 0 {
		c.Wider, c.Whole = otherTests(v, first, c.Tests), true
	}
	return c
}

// entered returns those of some symbols that a framework runs. A test may reach them by a request or an event.
func entered(v *query.View, symbols []*graph.Symbol) (keys []graph.Key) {
	served := crossingsOf(v).served
	for _, s := range symbols {
		if v.FileOf(s).Flags&graph.TestFile == 0 && (served[s.Key] != nil || s.Kind == graph.KindMethod && served[s.Parent] != nil || v.IsHook(s) || v.IsRegistered(s) || isModuleHook(s)) {
			keys = append(keys, s.Key)
		}
	}
	return keys
}

// isNamed reports whether code can reach a symbol by its name.
func isNamed(s *graph.Symbol) bool { return s.Kind != graph.KindFile && !query.IsTest(s) }

// PossibleOnTheWay returns the places that may mean the seeds of a walk, and then those that may run what it reached.
func PossibleOnTheWay(v *query.View, seeds, reached []*graph.Symbol) []query.Row {
	seeds = query.Where(seeds, func(s *graph.Symbol) bool { return !query.IsTest(s) })
	isCrossed := func(r query.Row) bool { return r.Form == graph.FormRequest } // or among the open requests
	rows, taken := slices.DeleteFunc(possibleuses.Of(v, seeds), isCrossed), map[possibleuses.Spot]bool{}
	for i := range rows {
		taken[possibleuses.SpotOf(&rows[i])] = true
	}
	further := slices.DeleteFunc(mayRun(v, reached), func(r query.Row) bool { return taken[possibleuses.SpotOf(&r)] })
	query.Sort(further)
	return slices.Concat(rows, further, openRequests(v, slices.Concat(seeds, reached)))
}

// mayRun returns the possible places of some symbols, but for those that only give a value or a path.
func mayRun(v *query.View, symbols []*graph.Symbol) []query.Row {
	symbols = query.Where(symbols, isNamed)
	return slices.DeleteFunc(append(possibleuses.Indexed(v, symbols), possibleuses.ByShape(v, symbols)...), func(r query.Row) bool {
		return r.Form == graph.FormKey || r.Form == graph.FormSettingKey
	})
}

// isOutsideTheGraph reports whether a place lies where no edge says what runs it.
func isOutsideTheGraph(r query.Row) bool {
	origin := spelling.OriginOf(r.File, "")
	isParsed := r.File.Tier == graph.TierPrecise || r.File.Tier == graph.TierSyntax
	inMarkup := r.Form == graph.FormTemplate && r.File.Lang().Markup != 0
	return inMarkup || !isParsed && (origin.IsCode() || r.Form == graph.FormUnparsed) || r.Symbol == 0
}

// resume walks on from the symbols around some places.
func (w *walk) resume(places []query.Row) {
	var keys []graph.Key
	for _, place := range places {
		if place.Symbol != 0 && !w.seen[place.Symbol] {
			w.seen[place.Symbol], keys = true, append(keys, place.Symbol)
		}
	}
	w.newest, w.loaded = nil, nil
	for _, s := range w.Symbols(keys) {
		w.newest = append(w.newest, Reached{Symbol: s, Distance: 1, Confidence: graph.Inferred})
	}
	w.found = append(w.found, w.newest...)
	w.run(0)
}

// neededBy returns some symbols, and all that the walk found them to depend on.
func (w *walk) neededBy(users []graph.Key) map[graph.Key]bool {
	needed, seen := map[graph.Key]bool{}, map[node]bool{}
	var open []node
	for _, key := range users {
		open = append(open, node{key: key})
	}
	for len(open) > 0 {
		n := open[len(open)-1]
		if open = open[:len(open)-1]; seen[n] {
			continue
		}
		seen[n], open = true, append(open, w.needs[n]...)
		if n.role == itself {
			needed[n.key] = true
		}
	}
	return needed
}

// otherTests returns the tests of the seeds' languages, without some.
func otherTests(v *query.View, seeds []*graph.Symbol, without []Reached) []*graph.Symbol {
	families, known := map[string]bool{}, map[graph.Key]bool{}
	for _, s := range seeds {
		families[v.Home(s).Lang().Family] = true
	}
	for _, t := range without {
		known[t.Key] = true
	}
	v.Files() // in one read
	return query.Where(v.Keep(v.DB.Tests()), func(t *graph.Symbol) bool {
		home := v.File(t.File)
		isGone := v.Changes().Of(home) != nil && len(v.Present([]query.Row{v.SymbolRow(t)})) == 0
		return families[home.Lang().Family] && home.Cause != graph.Fixture && !known[t.Key] && !isGone
	})
}
