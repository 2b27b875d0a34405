package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// declare makes a symbol of each declaration.
func (f *File) declare() {
	f.Symbols = make([]Symbol, len(f.Decls))
	for i := range f.Decls {
		f.Symbols[i].Decl, f.Symbols[i].File = &f.Decls[i], f
	}
}

// nest gives each symbol its holder and its bases, and each type its members.
func (f *File) nest() {
	for i := 1; i < len(f.Decls); i++ {
		d, s := &f.Decls[i], f.Symbol(syntax.DeclID(i))
		f.Symbols[i].Holder = cmp.Or(f.Symbols[i].Holder, f.Symbol(d.Parent))
		if d.Member && d.Owner == 0 {
			s.Holder = f.Symbol(d.Parent)
			s.Holder.add(s)
		}
		if d.Forward {
			s.Flags |= d.Flags & (graph.Static | graph.Exported)
			s.Optional = max(s.Optional, d.Optional)
		}
		for _, base := range d.Bases {
			s.supers = append(s.supers, expression{f, base})
		}
	}
}

func (f *File) forget() {
	f.memos = nil
	for i := range f.Symbols {
		s := &f.Symbols[i]
		s.value, s.bases, s.hasBases = nil, nil, false
	}
}

func (s *Symbol) add(member *Symbol) {
	if s.members == nil {
		s.members = map[string][]*Symbol{}
	}
	if member.Kind == graph.KindConstructor && !slices.Contains(s.constructors, member) {
		s.constructors = append(s.constructors, member)
	}
	// A constructor's name that is its type's means the type.
	if name := member.Name; (name != s.Name || member.Kind != graph.KindConstructor) && !slices.Contains(s.members[name], member) {
		s.members[name] = append(s.members[name], member)
	}
}

func (in *scope) add(s *Symbol) {
	if key := s.File.Rules.key(s.Name); !slices.Contains(in.names[key], s) {
		in.names[key] = append(in.names[key], s)
	}
}

func (r *Rules) key(name string) string {
	if r.FoldCase {
		return strings.ToLower(name)
	}
	return name
}

func (f *File) joinScope() {
	if f.Place.Scope == "" {
		return
	}
	in := f.lang.scopes[f.Place.Scope]
	if in == nil {
		in = &scope{lead: f, names: map[string][]*Symbol{}}
		f.lang.scopes[f.Place.Scope] = in
	}
	if f.leadership() > in.lead.leadership() {
		in.lead = f
	}
	for _, ids := range f.Top {
		for _, id := range ids {
			if d := f.Bindings[id].Decl; d != 0 {
				in.add(f.Symbol(d))
			}
		}
	}
}

// leadership ranks the files of a scope by how well each stands for it.
func (f *File) leadership() int {
	switch {
	case f.Flags&graph.TestFile != 0:
		return 0
	case f.Excluded:
		return 1
	case strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)) == f.Package:
		return 3
	}
	return 2
}

// adopt gives types the members and bases that a file declares outside them. A
// dependency's type gets the member, but does not become its holder.
func (p *Program) adopt(f *File) {
	owner := func(id syntax.ExprID) *Symbol {
		m := p.eval(f, id)
		s := cmp.Or(m.symbol, m.value.symbol)
		return cmp.Or(p.unalias(s), s)
	}
	for i := range f.Decls {
		if to := owner(f.Decls[i].AlsoIn); to != nil {
			to.add(f.Symbol(syntax.DeclID(i)))
		}
		if f.Decls[i].Owner == 0 {
			continue
		}
		s, to := f.Symbol(syntax.DeclID(i)), owner(f.Decls[i].Owner)
		if to == nil || to.heldBy(s) {
			continue
		}
		if to.add(s); !to.External() {
			s.Holder = to
		}
	}
	for _, c := range f.Conformances {
		if to := owner(c.Type); to != nil {
			if to.supers = append(to.supers, expression{f, c.Base}); to.External() && len(to.supers) == 1 {
				p.extended = append(p.extended, to)
			}
		}
	}
}

func (s *Symbol) heldBy(holder *Symbol) bool {
	for s != nil && s != holder {
		s = s.Holder
	}
	return s != nil
}
