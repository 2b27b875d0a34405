package tool

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/rank"
)

// searchAll ranks the matches of every repository that the path admits, as one list.
// Among many, the search for a name that exists takes only its exact matches from the others.
func searchAll(c *Call, args *searchArgs) (all matches, err error) {
	members, own := c.DB.Members, *args
	if local := c.Alone(); args.Path != "" && (local.Folder(args.Path) != "" || local.FileSymbol(args.Path) != nil) {
		members = members[:1]
	} else if m, rest := c.DB.MemberAt(args.Path); m != nil {
		members, own.Path = []*joined.Member{m}, rest
	}
	var named matches
	if c.DB.AreMany() && *args == (searchArgs{Words: args.Words}) && !c.Page.Full {
		if named = namedElsewhere(c, args.Words); named.Best != nil || slices.ContainsFunc(c.Named(args.Words), isDeclared) {
			members, all.Note = members[:1], "other repositories gave only this exact name; --full ranks all their matches"
		}
	}
	for _, m := range members {
		c.In(m, func(v *query.View) {
			var found matches
			if found, err = searchOne(v, &own, c.Page.Reach(), m.IsLocal()); err == nil {
				all.add(m, found)
			}
		})
		if err != nil {
			return all, err
		}
	}
	all.Best, all.Total = append(all.Best, named.Best...), all.Total+len(named.Best)
	if !c.DB.IsAlone() && args.Words != "" {
		// An exact name comes first, and there the local repository's. Other scores are only roughly alike between graphs.
		slices.SortStableFunc(all.Best, func(a, b rank.Ranked) int {
			if a.Exactness > 0 && a.Exactness == b.Exactness {
				return 0
			}
			return cmp.Or(b.Exactness-a.Exactness, cmp.Compare(b.Score, a.Score))
		})
		all.Best = all.Best[:min(len(all.Best), c.Page.Reach())]
	}
	return all, nil
}

func isDeclared(s *graph.Symbol) bool { return !s.External() }

// namedElsewhere returns what the other repositories declare under a name.
func namedElsewhere(c *Call, name string) (found matches) {
	for _, s := range query.Where(c.NamedElsewhere(name), isDeclared) {
		found.Best = append(found.Best, rank.Ranked{Symbol: s.Key, Exactness: rank.Spelled})
	}
	return found
}

// add takes the matches of a member, which have its own keys.
func (all *matches) add(m *joined.Member, found matches) {
	for _, r := range found.Best {
		r.Symbol = m.Key(r.Symbol)
		all.Best = append(all.Best, r)
	}
	all.Total, all.Note = all.Total+found.Total, cmp.Or(all.Note, found.Note)
	all.hasPath, all.languages = all.hasPath || found.hasPath, append(all.languages, found.languages...)
}
