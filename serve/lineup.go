package serve

import (
	"path/filepath"
	"slices"

	"example.com/codegraph/internal/checkout/others"
	"example.com/codegraph/serve/internal/joined"
)

// A lineup is the graphs that a call is answered from, the local one first, and the artifacts that are left out.
type lineup struct {
	list    *others.List // that it was made from; nil for the local graph alone
	graphs  []*openGraph
	sources []joined.Source // one for each graph
	unused  []joined.Unused
}

func (l *lineup) equal(other *lineup) bool {
	return slices.Equal(l.sources, other.sources) && slices.Equal(l.unused, other.unused)
}

// lineUp takes each graph once, and of the local repository only the local graph.
func (c *company) lineUp(local *openGraph, name, from string) *lineup {
	l := &lineup{list: c.list, graphs: []*openGraph{local}, sources: []joined.Source{{DB: local.db, Name: name, Digest: local.digest, From: from}}}
	if c.list == nil {
		return l
	}
	var named []others.Source // also those with a fault, so that one changes no other's name
	first := map[string]string{local.digest: "the local one"}
	for _, s := range c.list.Sources {
		spare := joined.Unused{From: s.From, Spare: true}
		switch s.Fault = c.faultOf(&s); {
		case s.Fault != nil:
			l.unused = append(l.unused, joined.Unused{From: s.From, Cause: s.Fault.Cause, Remedy: s.Fault.Remedy})
		case first[c.files[s.Path].graph.digest] != "":
			spare.Cause = "the same artifact as " + first[c.files[s.Path].graph.digest]
		case local.hasOtherBuild(c.files[s.Path].graph, s.Name() == name):
			spare.Cause = local.otherBuildCause(c.files[s.Path].graph)
		default:
			first[c.files[s.Path].graph.digest] = s.From
		}
		if spare.Cause != "" {
			l.unused = append(l.unused, spare)
		} else {
			named = append(named, s)
		}
	}
	var folders []string // a path that starts "@name/" must have one meaning
	if named != nil {
		folders, _ = local.db.FoldersLikeRepositories() // a graph that cannot be read fails the call
	}
	for i, name := range others.Names(named, append(folders, name)...) {
		if s := named[i]; s.Fault == nil {
			g := c.files[s.Path].graph
			l.graphs, l.sources = append(l.graphs, g), append(l.sources, joined.Source{DB: g.db, Name: name, Digest: g.digest, From: s.From})
		}
	}
	return l
}

// localName returns what the local repository is called: as its checkout, or if that is a guess, after its artifact.
func localName(path string, root candidate) string {
	if root.claim == meant {
		return others.NameOf(others.Home(root.path))
	}
	return others.NameOf(path)
}

// shownPath returns the local artifact's path from the folder where it lies, or its checkout.
func shownPath(path string, root candidate) string {
	if rel, err := filepath.Rel(root.path, path); err == nil {
		return filepath.ToSlash(rel)
	}
	return path
}
