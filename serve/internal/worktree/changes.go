package worktree

import (
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graphdb"
	"example.com/codegraph/internal/lines"
	"example.com/codegraph/internal/statcache"
)

// Changes are the files in which a checkout differs from a graph. Nil stands
// for no checkout.
type Changes struct {
	all    []*Change
	tree   *Tree
	db     *graphdb.DB
	byKey  map[graph.FileKey]*Change
	byPath map[string]*Change
}

// A Change is a file that was edited, renamed, added or deleted.
type Change struct {
	Was *graph.File // as indexed; nil for a new file
	// Is has today's path, and the key of Was or zero. It is nil for a deleted file.
	// Its count of lines is right once [Changes.Text] has read it.
	Is *graph.File
	// Opaque says that today's file is not text, is too large or cannot be read.
	Opaque bool

	text *lines.Text
}

func (t *Tree) newChanges(db *graphdb.DB) (*Changes, error) {
	c := &Changes{tree: t, db: db, byKey: map[graph.FileKey]*Change{}, byPath: map[string]*Change{}}
	languages := map[string]string{}
	for _, d := range t.state.Differences {
		change, today := new(Change), graph.File{Tier: graph.TierText, Lines: 1}
		if d.Was != "" {
			var err error
			if change.Was, err = db.FileAt(d.Was); err != nil {
				return nil, err
			}
		}
		if change.Was != nil {
			c.byKey[change.Was.Key], today = change, *change.Was
		} else {
			ext := path.Ext(d.Is)
			if _, known := languages[ext]; !known {
				language, err := db.LanguageOf(ext)
				if err != nil {
					return nil, err
				}
				languages[ext] = language
			}
			today.Language = languages[ext]
		}
		if e := t.state.File(d.Is); e != nil {
			today.Path, today.Hash = d.Is, e.Hash
			change.Is, change.Opaque, c.byPath[d.Is] = &today, e.Sort != statcache.Text, change
		}
		c.all = append(c.all, change)
	}
	return c, nil
}

// All returns the changes in order of path.
func (c *Changes) All() []*Change {
	if c == nil {
		return nil
	}
	return c.all
}

// Of returns the change of a file, as indexed or as it is today, or nil.
func (c *Changes) Of(f *graph.File) *Change {
	switch {
	case c == nil:
		return nil
	case f.Key == 0:
		return c.byPath[f.Path]
	}
	return c.byKey[f.Key]
}

// At returns the change that left a file at exactly this path, else the only one
// whose path ends so, else nil.
func (c *Changes) At(name string) (found *Change) {
	if c == nil {
		return nil
	}
	name = path.Clean(name)
	if exact := c.byPath[name]; exact != nil {
		return exact
	}
	for path, change := range c.byPath {
		if strings.HasSuffix(path, "/"+name) {
			if found != nil {
				return nil
			}
			found = change
		}
	}
	return found
}

// Text returns today's text of a changed file.
func (c *Changes) Text(change *Change) *lines.Text {
	if change.Is == nil {
		return new(lines.Text)
	}
	if change.text == nil {
		change.text = c.Read(change.Is.Path)
		change.Is.Lines = int(change.text.Count())
	}
	return change.text
}

// Read returns today's text of any file that indexing would read, and no lines for another.
func (c *Changes) Read(path string) *lines.Text {
	if c == nil || c.tree.state.File(path) == nil {
		return new(lines.Text)
	}
	return c.tree.text(path)
}
