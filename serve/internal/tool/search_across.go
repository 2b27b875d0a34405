package tool

import (
	"cmp"
	"slices"

	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/rank"
)

// searchAll ranks the matches of every repository that the path admits, as one list.
func searchAll(c *Call, args *searchArgs) (all matches, err error) {
	members, own := c.DB.Members, *args
	if m, rest := c.DB.MemberAt(args.Path); m != nil && c.Folder(args.Path) == "" {
		members, own.Path = []*joined.Member{m}, rest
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
	if len(members) > 1 && args.Words != "" {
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

// add takes the matches of a member, which have its own keys.
func (all *matches) add(m *joined.Member, found matches) {
	for _, r := range found.Best {
		r.Symbol = m.Key(r.Symbol)
		all.Best = append(all.Best, r)
	}
	all.Total, all.Note = all.Total+found.Total, cmp.Or(all.Note, found.Note)
	all.hasPath, all.languages = all.hasPath || found.hasPath, append(all.languages, found.languages...)
}
