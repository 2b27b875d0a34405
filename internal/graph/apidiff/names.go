package apidiff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
)

// compareNames judges each name of the old version. A symbol with several is reported under the most public and shortest.
func (c *comparison) compareNames() {
	byExports := c.old.exports != nil && c.new.exports != nil
	was, is := surfaceOf(c.old, byExports), surfaceOf(c.new, byExports)
	c.noteGaps(was, byExports)
	keys := slices.SortedFunc(maps.Keys(was.offers), func(a, b nameKey) int {
		return cmp.Or(cmp.Compare(was.offers[a].standing, was.offers[b].standing), len(a.name)-len(b.name), cmp.Compare(a.name, b.name), cmp.Compare(a.family, b.family))
	})
	n := &names{comparison: c, was: was, is: is, kept: map[*graph.Symbol]*offer{}, lost: map[lostKey]int{}}
	for _, at := range keys {
		for _, s := range was.offers[at].symbols {
			c.isNamed[s.Key] = c.isNamed[s.Key] || was.offers[at].standing <= doubtful
			if n.kept[s] == nil && n.now(at) != nil {
				n.kept[s] = was.offers[at]
			}
		}
	}
	i := 0
	for ; i < len(keys) && was.offers[keys[i]].standing <= doubtful; i++ {
		n.compareName(keys[i])
	}
	n.compareMentioned(keys[i:])
	for ; i < len(keys) && was.offers[keys[i]].standing == private; i++ {
		n.compareName(keys[i])
	}
}

type names struct {
	*comparison
	was, is *surface
	kept    map[*graph.Symbol]*offer // the best name that an old symbol still has
	lost    map[lostKey]int          // the place in Breaks
	added   map[string]string        // the public names that are new, by their last word; on first use
}

type lostKey struct {
	symbol  *graph.Symbol
	private bool
}

// now returns what an old name stands for, if its users can still write it.
func (n *names) now(at nameKey) *offer {
	if o := n.is.offers[at]; o != nil && o.standing < hidden {
		return o
	}
	return nil
}

func (n *names) compareName(at nameKey) {
	o, now := n.was.offers[at], n.now(at)
	switch {
	case o.symbols == nil && now == nil:
		n.add(o.subject(), Break{Finding: n.loss(at, o.module), Cause: Unlisted, Old: o.module, Lost: []string{dotted(o.name)}})
	case o.symbols == nil:
	case now == nil:
		for _, s := range o.symbols {
			n.addLoss(at, s)
		}
	case now.symbols == nil:
		n.add(o.subject(), Break{Finding: mayBreak("it now comes from elsewhere"), Cause: Signature, Old: o.symbols[0]})
	default:
		for _, s := range o.symbols {
			n.compare(o.subject(), s, now.symbols)
		}
	}
}

func dotted(name string) string { return strings.ReplaceAll(name, "::", ".") }

func (n *names) addLoss(at nameKey, s *graph.Symbol) {
	o, kept := n.was.offers[at], n.kept[s]
	key := lostKey{s, o.standing == private && kept != nil}
	if i, known := n.lost[key]; known {
		n.Breaks[i].Lost = append(n.Breaks[i].Lost, dotted(o.name))
		return
	}
	b := Break{Finding: n.loss(at, s), Cause: Removed, Old: s, Lost: []string{dotted(o.name)}}
	if kept != nil {
		b.Cause = Unlisted
	}
	subject := o.subject()
	switch {
	case kept == nil || kept.standing > doubtful || b.Verdict != header.Breaks:
	case o.module.File == s.File && len(kept.name) < len(o.name):
		// Whether users are meant to import from a module under the package is nowhere written.
		b.Reason, subject.most = "it has left this module, and is still "+kept.name, header.MayBreak
	default:
		b.Reason = "it is no longer exported here, and is still " + kept.name
	}
	n.lost[key] = len(n.Breaks)
	n.add(subject, b)
}

// loss says why a name is gone.
func (n *names) loss(at nameKey, s *graph.Symbol) header.Finding {
	o := n.was.offers[at]
	end := max(strings.LastIndexAny(at.name, ".:"), 0)
	module, word := nameKey{at.family, strings.TrimSuffix(at.name[:end], ":")}, strings.TrimLeft(at.name[end:], ".:")
	home := n.is.paths[o.module.Path]
	switch {
	case n.is.offers[at] != nil, n.is.declares(s) && (n.kept[s] == nil || n.kept[s].standing == private):
		return breaks("it is no longer exported")
	case n.is.open[module]:
		return mayBreak("it is no longer declared, but its module may supply it")
	case home != nil && (home.Tier == graph.TierText || home.Tier == graph.TierOmitted):
		return mayBreak("its file could not be read")
	case home != nil && home.Lang().Headers.Passes != "" && (n.is.exports == nil || home.Lang().Indented) && n.is.imports(home, word, s):
		return mayBreak("it now comes from elsewhere")
	case n.kept[s] != nil, s.Kind == graph.KindFile, s.Kind == graph.KindModule:
		return breaks("it is no longer exported here")
	case n.newName(at.family, word) != "":
		return breaks("it moved to " + n.newName(at.family, word))
	}
	return breaks("it is removed")
}

// declares reports whether the file of an old symbol still has one of its name at its top level.
func (s *surface) declares(was *graph.Symbol) bool {
	f := s.paths[was.Path]
	return f != nil && f.Lang().Headers.Passes != "" && slices.ContainsFunc(s.members[f.Symbol], func(is *graph.Symbol) bool { return is.Qualified == was.Qualified })
}

// imports reports whether a file imports a name that it declared itself, and which the exports do not show.
func (s *surface) imports(f *file, name string, was *graph.Symbol) bool {
	return was.Path == f.Path && was.Kind != graph.KindFile && slices.ContainsFunc(header.Passes(f.Lang(), string(s.text(f).Bytes)), func(p header.Pass) bool { return p.Name == name })
}

func (n *names) newName(family, word string) string {
	if n.added == nil {
		n.added = map[string]string{}
		for at, o := range n.is.offers {
			key := at.family + " " + at.name[strings.LastIndexAny(at.name, ".:")+1:]
			known := n.added[key]
			if o.standing == public && n.was.offers[at] == nil && (known == "" || cmp.Or(len(o.name)-len(known), cmp.Compare(o.name, known)) < 0) {
				n.added[key] = o.name
			}
		}
	}
	return n.added[family+" "+word]
}

// compareMentioned judges the types that have no public name, though a public signature gives or takes them.
func (n *names) compareMentioned(rest []nameKey) {
	for key, isNamed := range n.isNamed {
		if isNamed {
			delete(n.mentioned, n.old.symbols[key].Name)
		}
	}
	mentioned := maps.Clone(n.mentioned)
	for _, at := range rest {
		for _, s := range n.was.offers[at].symbols {
			if now := n.is.offers[at]; now != nil && now.symbols != nil && s.Kind.IsType() && mentioned[s.Name] && !n.isNamed[s.Key] {
				n.compare(subject{name: at.name, most: header.MayBreak}, s, now.symbols)
			}
		}
	}
}

// noteGaps says what the graphs do not let it judge.
func (c *comparison) noteGaps(was *surface, byExports bool) {
	passes := false
	for _, f := range was.files {
		passes = passes || f.Lang().Headers.Passes != ""
	}
	if passes && !byExports {
		c.Notes = append(c.Notes, "an earlier cg built an artifact, so re-exports are not known: a dropped one is missed, and a kept one may show as a break; index it again")
	}
	if c.old.lacksSource() || c.new.lacksSource() {
		c.Notes = append(c.Notes, "an artifact has no source, so changes to overloads, decorators, long signatures and types of several lines may be missed")
	}
}

func (v *Version) lacksSource() bool {
	source, err := v.db.Meta(graph.MetaSource)
	v.check(err)
	return source == "none"
}
