package joined

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// vendored gives the real symbols the uses and relations that a user's own code has with its copies of them,
// in the vendor folder of a Go module. The copies keep theirs.
func (f *follower) vendored(user *Member) (relations []graph.Relation) {
	if !f.vendors(user) {
		return nil
	}
	files, err := user.Files()
	f.check(err)
	isCopy := func(key graph.FileKey) bool { return key == 0 || f.file(key).Flags&graph.Vendored != 0 }
	for i := range files {
		file := &files[i]
		_, module, ok := strings.Cut("/"+path.Dir(file.Path), "/vendor/")
		c := claim{ecosystem: graph.GoModules, lang: file.Lang(), use: graph.UseImport}
		if !ok || file.Ecosystem() != c.ecosystem {
			continue
		}
		for _, s := range f.suppliers(user, c, module) {
			copies, err := f.SymbolsIn(file.Key)
			f.check(err)
			for _, copied := range copies {
				uses, below := f.usersOf(&copied, isCopy)
				if len(uses)+len(below) == 0 {
					continue
				}
				f.steps = 0
				for _, r := range f.pick(f.imported(s, copied.Qualified, c), c) {
					for _, o := range uses {
						o.Symbol = r.symbol.Key
						f.ties.usesOf[o.Symbol] = append(f.ties.usesOf[o.Symbol], o)
						f.ties.copied[user.place] = append(f.ties.copied[user.place], o)
					}
					for _, relation := range below {
						relation.To = r.symbol.Key
						relations = append(relations, relation)
					}
				}
			}
		}
	}
	return relations
}

// vendors reports whether a user has a vendor folder beside a go.mod that requires what another member provides.
func (f *follower) vendors(user *Member) bool {
	return user.Packages != nil && slices.ContainsFunc(user.Packages.Required, func(r graph.Requirement) bool {
		if r.Ecosystem != graph.GoModules || len(f.Providers(user, r.Ecosystem, r.Name)) == 0 {
			return false
		}
		list, err := user.DB.FileAt(path.Join(r.Root, "vendor/modules.txt"))
		f.check(err)
		return list != nil
	})
}

// usersOf returns the uses of a symbol in its own graph, and the relations to it, but for those in some files.
func (f *follower) usersOf(s *graph.Symbol, skip func(graph.FileKey) bool) ([]graph.Occurrence, []graph.Relation) {
	if s.Flags&graph.Exported == 0 && s.Kind != graph.KindFile {
		return nil, nil
	}
	uses, errUses := f.OccurrencesOf(s.Key)
	below, errBelow := f.RelationsTo(s.Key)
	f.check(errUses)
	f.check(errBelow)
	return slices.DeleteFunc(uses, func(o graph.Occurrence) bool { return skip(o.File) }),
		slices.DeleteFunc(below, func(r graph.Relation) bool { return skip(f.symbol(r.From).File) })
}
