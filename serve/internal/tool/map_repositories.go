package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/repomap"
)

// mapAcross opens on the joined repositories, and gives the local one the room that is left. With a focus it maps the one that holds that.
func mapAcross(c *Call, targets []string) (*render.Reply, error) {
	m, own, err := focusedMember(c, targets)
	if err != nil {
		return nil, err
	}
	estate := repomap.EstateOf(c.View)
	s := &sheet{Call: c, reply: new(render.Reply), prefix: m.Prefix()}
	if own == nil {
		s.addEstate(estate, m, len(targets) == 0)
	}
	for _, b := range s.blocks {
		b.leads = len(targets) == 0
	}
	estateBlocks := len(s.blocks)
	var headline string
	c.In(m, func(v *query.View) {
		alone := *c
		alone.View, s.Call = v, &alone
		headline, err = s.draw(own, cmp.Or(list(targets), "@"+m.Name))
	})
	if s.Call = c; err != nil {
		return nil, err
	}
	for _, section := range s.reply.Sections {
		for i := range section.Rows {
			r := &section.Rows[i]
			r.File, r.Symbol = c.File(m.FileKey(r.File.Key)), m.Key(r.Symbol)
		}
	}
	if len(targets) == 0 {
		s.blocks = slices.Insert(s.blocks, estateBlocks, &block{weight: 1, lines: []string{render.Clean(headline)}})
		headline = fmt.Sprintf("map of %d repositories, with %s; --focus @name maps one", len(estate.Repositories), render.Count(len(estate.Ties), "tie"))
	}
	return s.finish(headline), nil
}

// focusedMember returns the repository that some targets lie in, and those as its own graph has them. All of it is no focus.
func focusedMember(c *Call, targets []string) (member *joined.Member, own []string, _ error) {
	for _, text := range targets {
		m, rest, err := placeOfFocus(c, text)
		if err != nil {
			return nil, nil, err
		}
		if member = cmp.Or(member, m); member != m {
			return nil, nil, fmt.Errorf("%w: a map has its focus in one repository, and these lie in @%s and @%s; ask for each", ErrUsage, member.Name, m.Name)
		}
		if rest != "" {
			own = append(own, rest)
		}
	}
	return cmp.Or(member, c.DB.Local), own, nil
}

func placeOfFocus(c *Call, text string) (_ *joined.Member, own string, _ error) {
	if c.Alone().Folder(text) != "" {
		return c.DB.Local, text, nil
	}
	if m, rest := c.DB.MemberAt(text); m != nil {
		isFolder := rest == ""
		c.In(m, func(v *query.View) { isFolder = isFolder || v.Folder(rest) != "" })
		if isFolder {
			return m, rest, nil
		}
	}
	t, err := c.Resolve(text)
	if err != nil {
		return nil, "", err
	}
	if m := c.DB.MemberOf(t[0].Key); !m.IsLocal() || strings.HasPrefix(text, "@") {
		return m, strings.TrimPrefix(t[0].ID(), m.Prefix()), nil
	}
	return c.DB.Local, text, nil
}

// addEstate adds all repositories, or the ties of one.
func (s *sheet) addEstate(e *repomap.Estate, m *joined.Member, all bool) {
	ties := slices.DeleteFunc(slices.Clone(e.Ties), func(t *repomap.Tie) bool { return !all && t.From != m.Name && t.To != m.Name })
	s.reply.Notes = slices.Clone(e.Notes)
	s.reply.Fields = []query.Field{
		{Name: "repositories", Value: e.Repositories}, {Name: "ties", Value: ties}, {Name: "repository_cycles", Value: append([][]string{}, e.Cycles...)},
	}
	var lines, mismatches, cycles []string
	for _, t := range ties {
		if line := fmt.Sprintf("  @%s → @%s: %s", t.From, t.To, t.Summary); t.Mismatches() {
			mismatches = append(mismatches, line)
		} else {
			lines = append(lines, line)
		}
	}
	for _, names := range e.Cycles {
		if all || slices.Contains(names, m.Name) {
			cycles = append(cycles, "cycle of repositories: @"+firstOf(names, 8, " ↔ @"))
		}
	}
	const weight = 2
	if all {
		s.add("repositories:", weight, repositoryLines(e.Repositories, s.Page.Bytes()))
	}
	s.add("ties (user → provider):", weight, lines)
	s.add(fmt.Sprintf("ties with a version mismatch (%d):", len(mismatches)), weight/2, mismatches)
	s.add("", weight/2, cycles)
}

// repositoryLines gives each a line of its own if the budget allows, and else little more than its name.
func repositoryLines(all []repomap.Repository, budget int) (lines []string) {
	const bytesPerLine = 300
	isCrowded := len(all) > budget/bytesPerLine
	for _, r := range all {
		line := "@" + r.Name
		if r.Local {
			line += " (here)"
		}
		if isCrowded {
			if r.Users > 1 {
				line += fmt.Sprintf(" (%d users)", r.Users)
			}
			lines = append(lines, line)
			continue
		}
		line = "  " + line + ": " + render.Count(r.Files, "file")
		if r.Files > 0 {
			line += " (" + firstOf(r.Languages, 3, ", ") + ")"
		}
		if r.Routes > 0 {
			line += ", " + render.Count(r.Routes, "route")
		}
		if len(r.Provides) > 0 {
			line += "; provides " + firstOf(r.Provides, 2, ", ")
		}
		lines = append(lines, line)
	}
	if isCrowded {
		return wrap("  ", lines)
	}
	return lines
}
