package reach

import (
	"bytes"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/testrun"
)

// A walk goes from symbols to those that depend on them, a whole step at a time.
type walk struct {
	*query.View
	running bool // follow only what runs the seeds, and stop at tests
	edited  bool // the seeds have changed, so their indexed text is no guide to what they do
	widest  int  // the most symbols that a step takes; zero for all
	seen    map[graph.Key]bool
	newest  []Reached // found by the last step
	found   []Reached
	loaded  []start // files whose top level has changed
	suite   *testrun.Suite
	embeds  *Embeddings
	shaped  map[graph.Key]bool // the fields and types whose shape, as an encoder sees it, depends on the seeds

	site     *graph.Occurrence // the use that is being followed
	followed map[node]bool     // the stand-ins whose users have been found
	needs    map[node][]node   // every dependency that was met, by its user; nil if that is not wanted
}

// A node is a symbol in one of its roles.
type node struct {
	key  graph.Key
	role role
}

// A role is how code comes to depend on a node. The middle two make it a stand-in: a name
// that code writes to run another symbol, as an interface's method is for its implementations.
type role uint8

const (
	itself role = iota
	overridden
	constructed
	loadedWith // a file's symbol, for all that loading it runs
)

func (w *walk) record(user, used node) {
	if w.needs != nil {
		w.needs[user] = append(w.needs[user], used)
	}
}

// The reasons that a walk itself looks at.
const (
	imports     = "imports"
	holds       = "holds"
	initialises = "initialises"
	isServedBy  = "is served by"
	isTarget    = "is the target"
)

// verbs holds the reason that each use gives.
var verbs = [graph.UseMention]string{
	graph.UseRead: "reads", graph.UseCall: "calls", graph.UseValue: "passes", graph.UseWrite: "writes",
	graph.UseType: "uses type", graph.UseImport: imports, graph.UseExtends: "extends", graph.UseImplements: "implements",
}

func newWalk(v *query.View, seeds []*graph.Symbol, running bool) *walk {
	w := &walk{View: v, running: running, seen: map[graph.Key]bool{}, suite: testrun.Of(v), followed: map[node]bool{}}
	w.embeds, w.shaped = &Embeddings{View: v}, map[graph.Key]bool{}
	for _, s := range v.WithContents(seeds) {
		if !w.seen[s.Key] {
			w.seen[s.Key] = true
			w.newest = append(w.newest, Reached{Symbol: s, Reason: isTarget})
		}
	}
	return w
}

// run takes depth steps, or all if that is zero.
func (w *walk) run(depth int) {
	seeds := w.newest
	for distance := 1; len(w.newest) > 0 && (depth == 0 || distance <= depth); distance++ {
		w.step(distance)
		w.found = append(w.found, w.newest...)
	}
	if w.running {
		// Loading says little of what a test is about, so those tests come last.
		farthest := 0
		if len(w.found) > 0 {
			farthest = w.found[len(w.found)-1].Distance
		}
		w.load(append(w.starts(slices.Concat(seeds, w.found)), w.loaded...), farthest+1, depth)
	} else {
		last := w.found[len(w.found)-len(w.newest):]
		w.newest = last
		w.links(func(from *Reached, _ graph.Key, reason string, _ graph.Confidence) {
			from.Cut = from.Cut || reason != imports
		})
		w.load(append(w.starts(seeds), w.loaded...), 1, depth)
	}
}

func (w *walk) step(distance int) {
	next := map[graph.Key]Reached{}
	w.links(func(from *Reached, user graph.Key, reason string, c graph.Confidence) {
		c = max(c, from.Confidence)
		if old, ok := next[user]; !ok || reason != imports && (c < old.Confidence || old.Reason == imports) ||
			c == old.Confidence && reason == verbs[graph.UseCall] && old.Reason != reason {
			next[user] = Reached{Distance: distance, Via: from.Key, Reason: reason, Confidence: c}
		}
	})
	keys := slices.Sorted(maps.Keys(next))
	if w.widest > 0 && len(keys) > w.widest {
		keys = w.narrow(keys)
	}
	symbols := w.Symbols(keys)
	w.newest = make([]Reached, len(keys))
	for i, key := range keys {
		w.newest[i], w.seen[key] = next[key], true
		w.newest[i].Symbol = symbols[i]
	}
}

// narrow keeps as many as a step takes, those of test files first.
func (w *walk) narrow(keys []graph.Key) []graph.Key {
	var tests, others []graph.Key
	for _, key := range keys {
		if w.FileAround(key).Flags&graph.TestFile != 0 {
			tests = append(tests, key)
		} else {
			others = append(others, key)
		}
	}
	return append(tests, others...)[:w.widest]
}

// A visit is called for a user that depends on one of the newest symbols.
type visit func(from *Reached, user graph.Key, reason string, c graph.Confidence)

// links visits each dependency on the newest symbols by a symbol not seen yet.
func (w *walk) links(found visit) {
	link := func(from *Reached, user graph.Key, reason string, c graph.Confidence) {
		if user != 0 && !w.seen[user] {
			found(from, user, reason, c)
		}
	}
	open := map[graph.Key]*Reached{}
	for i := range w.newest {
		from := &w.newest[i]
		if from.Kind == graph.KindFile && from.Reason == imports {
			continue // whoever uses what it passes on names the symbol itself
		}
		w.unwritten(from, func(from *Reached, user graph.Key, reason string, c graph.Confidence) {
			w.record(node{key: user}, node{key: from.Key})
			link(from, user, reason, c)
		})
		if !w.running || from.Kind != graph.KindFile && !query.IsTest(from.Symbol) {
			open[from.Key] = from
		}
	}
	w.written(open, link)
}

// written visits the code that names some symbols, or a stand-in of theirs.
func (w *walk) written(open map[graph.Key]*Reached, link visit) {
	keys := slices.Sorted(maps.Keys(open))
	relations, err := w.DB.RelationsFromAny(keys)
	w.Check(err)
	standIns := map[node][]graph.Relation{}
	for _, r := range relations {
		name := node{r.To, overridden}
		if r.Kind == graph.Constructs {
			name.role = constructed
		} else if r.Kind != graph.Overrides {
			continue
		}
		if from := open[r.From]; w.running && r.Kind == graph.Overrides && w.Symbol(r.To).External() && !from.External() {
			w.record(node{key: from.Parent}, node{key: from.Key})
			link(from, from.Parent, isServedBy, graph.Inferred) // the dependency calls it for whoever hands it the type
		}
		if w.record(name, node{key: r.From}); !w.followed[name] {
			if standIns[name] = append(standIns[name], r); len(standIns[name]) == 1 {
				keys = append(keys, r.To)
			}
		}
	}
	postings, err := w.DB.OccurrencesOfEach(keys)
	w.Check(err)
	for _, uses := range postings {
		w.follow(uses, open, standIns, link)
	}
	for name := range standIns {
		w.followed[name] = true
	}
}

// surest keeps the stand-ins that no earlier one of their repository equals or beats.
func (w *walk) surest(standIns []graph.Relation, open map[graph.Key]*Reached) (kept []graph.Relation) {
	doubt := func(r graph.Relation) graph.Confidence { return max(r.Confidence, open[r.From].Confidence) }
	for _, r := range standIns {
		if !slices.ContainsFunc(kept, func(k graph.Relation) bool {
			return doubt(k) <= doubt(r) && w.DB.MemberOf(k.From) == w.DB.MemberOf(r.From)
		}) {
			kept = append(kept, r)
		}
	}
	return kept
}

// follow visits the users of one symbol, which is open or stands in for some that are.
func (w *walk) follow(uses []graph.Occurrence, open map[graph.Key]*Reached, standIns map[node][]graph.Relation, link visit) {
	key := uses[0].Symbol
	uses = w.withoutHandedCalls(uses)
	from, signals := open[key], crossingsOf(w.View)
	through := func(o *graph.Occurrence, name node, least graph.Confidence) {
		all := standIns[name]
		if all == nil {
			return
		}
		if senders := signals.around(o); senders != nil {
			for _, r := range all {
				w.cross(senders, open[r.From], link)
			}
		}
		if w.record(node{key: o.Within}, name); w.seen[o.Within] {
			return
		}
		for _, r := range all {
			if w.DB.MayRun(o.File, r.From) {
				link(open[r.From], o.Within, verbs[o.Use], max(o.Confidence, r.Confidence, least))
			}
		}
		// Once a use has shown that each has a user, the others need only the
		// surest. Else a method's implementations would multiply its calls.
		if len(all) > 1 && o.Use != graph.UseImport {
			standIns[name] = w.surest(all, open)
		}
	}
	for i := range uses {
		o := &uses[i]
		if o.Use >= graph.UseMention || w.running && o.Use == graph.UseImport || o.Within == 0 || w.Dropped(o) {
			continue
		}
		w.site = o
		if from != nil {
			w.record(node{key: o.Within}, node{key: key})
			link(from, o.Within, verbs[o.Use], o.Confidence)
			w.cross(signals.around(o), from, link)
		}
		if !o.Exact {
			through(o, node{key, overridden}, graph.Dispatch)
		}
		if query.Runs(o) {
			through(o, node{key, constructed}, graph.Precise)
		}
	}
}

// unwritten visits what depends on a symbol without naming it.
func (w *walk) unwritten(from *Reached, link visit) {
	if from.Distance == 0 && !w.running {
		for _, r := range w.Below(from.Key) {
			if r.Kind <= graph.Overrides && !w.Symbol(r.From).External() {
				link(from, r.From, r.Kind.String(), r.Confidence)
			}
		}
	}
	if from.External() || w.running && query.IsTest(from.Symbol) {
		return
	}
	w.cross(crossingsOf(w.View).toReached(w.View, from), from, link)
	w.bound(from, link)
	if holder := w.Holder(from.Symbol); holder != nil {
		link(from, holder.Key, holds, graph.Precise)
	}
	w.implicitUsers(from, link)
	w.makers(from, link)
	if w.shapes(from) && from.Kind == graph.KindField && w.Symbol(from.Parent).Kind.IsType() {
		w.shaped[from.Parent] = true
		link(from, from.Parent, holds, graph.Precise)
	}
	if from.Kind == graph.KindFile && from.Distance == 0 && w.File(from.File).Lang().Loading.Embed == "" {
		for _, variable := range w.embeds.Of(from.Path) {
			link(from, variable.Key, "embeds", graph.Precise)
		}
	}
	if w.isInit(from.Symbol) {
		for _, n := range w.Outgoing(from.Key) {
			if s := w.Symbol(n.Symbol); s.Kind == graph.KindVariable && isGlobal(s) {
				link(from, s.Key, "may be set by", graph.Inferred)
			}
		}
	}
	for _, user := range w.suite.PreparedBy(from.Symbol) {
		link(from, user.Key, "is set up by", graph.Inferred)
	}
}

// shapes reports whether a symbol is a field or a type that reflection may read, so that code
// depends on it by naming only the type around it: one that was edited or has a tag, or holds such.
func (w *walk) shapes(r *Reached) bool {
	switch {
	case r.Kind != graph.KindField && !r.Kind.IsType():
		return false
	case r.Distance > 0:
		w.shaped[r.Key] = w.shaped[r.Key] || w.shaped[r.Via]
	case w.edited, r.Kind == graph.KindField && r.Flags&graph.Decorated != 0:
		w.shaped[r.Key] = true
	case r.Kind == graph.KindField && w.File(r.File).Lang().FieldTags && bytes.Contains(w.IndexedText(r.File).Line(r.EndLine), []byte(`:"`)):
		w.shaped[r.Key] = true
	}
	return w.shaped[r.Key]
}
