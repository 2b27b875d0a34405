package joined

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// A catalog keeps the symbols and typings that it has read, and its first error.
// After one, what it returns is empty and still safe to use.
type catalog struct {
	*shelf
	err error

	symbols map[graph.Key]*graph.Symbol
	members map[graph.Key][]*graph.Symbol
	typings map[graph.Key]graph.Typing // with the keys of the symbol's own graph
	files   map[graph.FileKey]*graph.File
}

// mostKept is how many symbols a catalog carries from one user to the next.
const mostKept = 20_000

// trim readies it for another user.
func (c *catalog) trim() {
	if c.symbols == nil || len(c.symbols) > mostKept {
		c.symbols, c.members = map[graph.Key]*graph.Symbol{}, map[graph.Key][]*graph.Symbol{}
		c.typings, c.files = map[graph.Key]graph.Typing{}, map[graph.FileKey]*graph.File{}
	}
}

func (c *catalog) check(err error) { c.err = cmp.Or(c.err, err) }

func (c *catalog) symbol(key graph.Key) *graph.Symbol {
	if c.symbols[key] == nil {
		s, err := c.Symbol(key)
		c.check(err)
		c.symbols[key] = cmp.Or(s, &graph.Symbol{Key: key})
	}
	return c.symbols[key]
}

func (c *catalog) file(key graph.FileKey) *graph.File {
	if c.files[key] == nil {
		f, err := c.File(key)
		c.check(err)
		c.files[key] = cmp.Or(f, &graph.File{})
	}
	return c.files[key]
}

// load reads at once the members of some symbols, and the typings of both.
func (c *catalog) load(keys ...graph.Key) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key graph.Key) bool {
		_, isLoaded := c.members[key]
		return isLoaded
	})
	slices.Sort(keys)
	keys = slices.Compact(keys)
	owners, errOwners := c.SymbolsAmong(keys)
	under, errUnder := c.SymbolsUnder(keys...)
	c.check(cmp.Or(errOwners, errUnder))
	for i := range owners {
		c.symbols[owners[i].Key] = &owners[i]
	}
	for _, key := range keys {
		c.members[key] = nil
	}
	for i := range under {
		s := &under[i]
		c.symbols[s.Key], c.members[s.Parent], keys = s, append(c.members[s.Parent], s), append(keys, s.Key)
	}
	c.loadTypings(keys)
}

func (c *catalog) loadTypings(keys []graph.Key) {
	for _, key := range keys {
		c.typings[key] = graph.Typing{}
	}
	all, err := among(keys, c.MemberOf, (*Member).OwnKey, func(m *Member, own []graph.Key) ([]graph.Typing, error) {
		return raised(m.raiseTyping)(m.DB.Typings(own))
	})
	c.check(err)
	for _, t := range all {
		c.typings[t.Symbol] = t
	}
}

// membersOf returns those that a symbol declares itself.
func (c *catalog) membersOf(key graph.Key) []*graph.Symbol {
	if _, isLoaded := c.members[key]; !isLoaded {
		c.load(key)
	}
	return c.members[key]
}

// named returns those of them that have a name.
func (c *catalog) named(key graph.Key, name string) (found []*graph.Symbol) {
	for _, s := range c.membersOf(key) {
		if s.Name == name {
			found = append(found, s)
		}
	}
	return found
}

func (c *catalog) typing(key graph.Key) graph.Typing {
	if _, isLoaded := c.typings[key]; !isLoaded {
		c.loadTypings([]graph.Key{key})
	}
	return c.typings[key]
}
