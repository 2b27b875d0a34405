package joined

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/language/spelling"
)

// inSymbol looks for a member of a type, or of the type that a variable has or an alias names.
func (f *follower) inSymbol(in referent, name string, c claim) (found []referent) {
	if name == "INSTANCE" && f.langOf(in.symbol).Properties && in.symbol.Kind.IsType() && !c.lang.Properties { // Java's name for an object
		return []referent{in}
	}
	for _, s := range f.membersNamed(in.symbol, name, c) {
		r := in.at(s)
		if home := f.PackageOf(f.file(s.File)); home.Member != in.Member {
			if r.Provider = home; home.Package == nil {
				continue
			}
		}
		found = append(found, r)
	}
	return found
}

// membersNamed returns those of the nearest ancestor that has any. Where there are overloads, it adds those that they do not override.
func (f *follower) membersNamed(holder *graph.Symbol, name string, c claim) (found []*graph.Symbol) {
	start := &graph.Formula{Op: graph.InstanceOf, Symbol: holder.Key}
	for v, depth := start, 0; v != nil && v.Op == graph.InstanceOf && depth < maxNesting; v, depth = f.typeOf(v.Symbol, v.Of), depth+1 {
		for _, owner := range f.lineage(v) {
			nearer := found
			for _, s := range f.ownMembers(f.symbol(owner.Symbol), name, c) {
				if !slices.ContainsFunc(nearer, func(other *graph.Symbol) bool { return f.takeTheSame(s, other) }) {
					found = append(found, s)
				}
			}
			if found != nil && (!c.lang.Overloads || c.stated || c.use != graph.UseCall) {
				return found
			}
		}
		if found != nil || holder.Kind.Callable() {
			return found
		}
	}
	if s := f.member(start, name, 0, maxNesting).symbol; s != nil && s.Name == name {
		return []*graph.Symbol{s}
	}
	return nil
}

// ownMembers includes those of a companion, which are named as if the class held them.
func (f *follower) ownMembers(holder *graph.Symbol, name string, c claim) []*graph.Symbol {
	return slices.DeleteFunc(f.seenAs(f.MemberOf(holder.Key), name, c), func(s *graph.Symbol) bool {
		isHeld := s.Parent == holder.Key || s.File == holder.File && s.Qualified == holder.Qualified+"."+s.Name && f.symbol(s.Parent).Parent == holder.Key
		return !isHeld || s.Kind == graph.KindConstructor && s.Name == holder.Name
	})
}

// seenAs returns a member's symbols that have a name for a claim. To Java, those that Kotlin renames have the new one.
func (f *follower) seenAs(m *Member, name string, c claim) []*graph.Symbol {
	all, shop := slices.Clone(f.namesakes(m, name)), f.shopOf(m)
	if !c.lang.Accessors || c.lang.Properties {
		return all
	}
	all = slices.DeleteFunc(all, func(s *graph.Symbol) bool { return s.Kind.Callable() && shop.listed[[2]graph.Key{s.Parent, s.Key}] })
	for _, key := range shop.given[name] {
		if s := f.symbol(key); s.Kind != graph.KindFile && !slices.ContainsFunc(all, func(other *graph.Symbol) bool { return other.Key == key }) {
			all = append(all, s)
		}
	}
	return all
}

func (f *follower) overloadOf(s *graph.Symbol) (header.Overload, bool) {
	overloads := f.shopOf(f.MemberOf(s.Key)).overloads
	if _, isRead := overloads[s.Key]; !isRead {
		overloads[s.Key] = nil
		if o, ok := header.OverloadOf(f.langOf(s), s.Signature, s.Name); ok {
			overloads[s.Key] = &o
		}
	}
	return *cmp.Or(overloads[s.Key], &header.Overload{}), overloads[s.Key] != nil
}

func (f *follower) takeTheSame(a, b *graph.Symbol) bool {
	x, _ := f.overloadOf(a)
	y, _ := f.overloadOf(b)
	return a.Kind.Callable() == b.Kind.Callable() && slices.EqualFunc(x.Types, y.Types, func(x, y string) bool { return x == y || x == "" || y == "" })
}

// spellings returns a name, and then those that it may have in the other language of the JVM.
func spellings(name string, c claim) []string {
	title := spelling.Capitalised(name)
	switch {
	case !c.lang.Accessors || name == "":
	case c.lang.Properties && c.use == graph.UseWrite && isAccessor(name) && strings.HasPrefix(name, "is"):
		return []string{"set" + name[len("is"):], name}
	case c.lang.Properties && c.use == graph.UseWrite:
		return []string{"set" + title, name}
	case c.lang.Properties && c.use != graph.UseCall && c.use != graph.UseImport:
		return []string{"get" + title, name}
	case !c.lang.Properties && isAccessor(name) && !strings.HasPrefix(name, "is"):
		title = name[len("get"):]
		return []string{name, strings.ToLower(title[:1]) + title[1:], title, "is" + title}
	}
	return []string{name}
}

// isAccessor reports whether a name is that of a getter or a setter.
func isAccessor(name string) bool {
	return slices.ContainsFunc([]string{"get", "set", "is"}, func(prefix string) bool {
		title, ok := strings.CutPrefix(name, prefix)
		return ok && title != "" && title == spelling.Capitalised(title)
	})
}

// isAccessed reports whether a symbol is a Kotlin property that Java calls, or a Java method that Kotlin reads or writes.
func (f *follower) isAccessed(s *graph.Symbol, c claim) bool {
	if f.langOf(s).Properties == c.lang.Properties || s.Kind.IsType() {
		return false
	}
	o, _ := f.overloadOf(s)
	return s.Kind.Callable() == c.lang.Properties && (!c.lang.Properties || s.Flags&graph.Exported != 0 && o.Takes(1) == (c.use == graph.UseWrite))
}
