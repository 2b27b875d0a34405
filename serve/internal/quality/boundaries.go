package quality

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// breaches gives one finding for each rule, file, and folder or outside package that it may not use.
func (a *Audit) breaches() (_ string, found []Finding) {
	rules, err := a.DB.Boundaries()
	a.Check(err)
	if len(rules) == 0 {
		return "no `boundaries` are configured", nil
	}
	for _, rule := range rules {
		bound, denied := a.filesUnder(rule, rule.From, rule.Except), a.filesUnder(rule, rule.Deny, rule.Allow)
		type ends struct {
			from graph.FileKey
			to   string
		}
		places := map[ends]int{}
		for _, d := range a.Dependencies() {
			if !bound[d.From] || !rule.Tests && a.File(d.From).Flags&graph.TestFile != 0 {
				continue
			}
			var used, group string
			switch {
			case d.To == 0:
				used = a.Symbol(d.Package).Path
				if !matches(rule.Deny, used) || matches(rule.Allow, used) {
					continue
				}
				group = used
			case !denied[d.To] || bound[d.To]: // what a rule binds may use itself
				continue
			default:
				used, group = a.File(d.To).Path, path.Dir(a.File(d.To).Path)
			}
			row := a.firstUse(d)
			row.Fields = []query.Field{{Name: "depends_on", Value: used}, {Name: "rule", Value: rule.Source}}
			f := Finding{row, int(max(d.Uses, 1)), strings.TrimSuffix(fmt.Sprintf("uses %s, which %s forbids: %s", used, rule.Source, rule.Reason), ": ")}
			if i, seen := places[ends{d.From, group}]; seen {
				found[i].Score += int(d.Uses)
			} else {
				places[ends{d.From, group}], found = len(found), append(found, f)
			}
		}
	}
	return "against " + render.Count(len(rules), "rule"), found
}

// filesUnder notes a glob that matches no file, since a typo in one would pass every check.
func (a *Audit) filesUnder(rule graph.Boundary, globs, exceptions []string) map[graph.FileKey]bool {
	under, files := map[graph.FileKey]bool{}, a.Files()
	for i, glob := range globs {
		matched := strings.HasPrefix(glob, graph.ExternalPrefix)
		for j := range files {
			if f := &files[j]; matches(globs[i:i+1], f.Path) {
				matched, under[f.Key] = true, !matches(exceptions, f.Path)
			}
		}
		if !matched {
			a.Notes = append(a.Notes, fmt.Sprintf("%s: %q matches no file; a boundary's globs start from the root", rule.Source, glob))
		}
	}
	return under
}

// matches reports whether a glob matches a path or what holds it. Only a glob that
// starts with "ext:" matches an outside package, where a dot also parts names.
func matches(globs []string, name string) bool {
	name, outside := strings.CutPrefix(name, graph.ExternalPrefix)
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob, ext := strings.CutPrefix(glob, graph.ExternalPrefix)
		return ext == outside && (doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name) ||
			outside && strings.HasPrefix(name, glob+"."))
	})
}
