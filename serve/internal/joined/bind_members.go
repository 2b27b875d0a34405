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

// pick returns the symbols that a claim means among what its name leads to. If that leaves several, none is certain.
func (f *follower) pick(found []referent, c claim) []referent {
	found = preferring(found, func(r referent) bool { return r.symbol != nil })
	var all []referent
	for _, r := range found {
		if r.symbol == nil && r.module != nil && c.use == graph.UseImport && c.ecosystem != graph.Maven {
			r.symbol = f.representative(r.module)
		}
		if r.symbol != nil && !slices.ContainsFunc(all, func(other referent) bool { return other.symbol.Key == r.symbol.Key }) {
			all = append(all, r)
		}
	}
	all = preferring(all, func(r referent) bool { return r.symbol.Flags&graph.Exported != 0 })
	if !c.lang.Overloads { // of those for several platforms, the one that the build has
		all = preferring(all, func(r referent) bool { return f.file(r.symbol.File).Tier == graph.TierPrecise })
	}
	if c.use == graph.UseImport {
		return all
	}
	all = preferring(all, func(r referent) bool { return inSpace(r.symbol.Kind, c.use) })
	all = preferring(all, func(r referent) bool {
		return r.symbol.Kind.IsType() || r.symbol.Kind.Callable() == (c.use == graph.UseCall || c.use == graph.UseValue) // a field or a method
	})
	if use, ok := header.ParseOverload(c.Call); ok {
		all = f.overloaded(all, use, c)
	}
	for i := 0; i < len(all) && len(all) > 1; i++ {
		all[i].confidence = graph.Inferred
	}
	return all
}

// inSpace tells a type from a value of its name.
func inSpace(kind graph.Kind, use graph.Use) bool {
	if use == graph.UseType || use == graph.UseExtends || use == graph.UseImplements {
		return kind.IsType()
	}
	return kind != graph.KindInterface && kind != graph.KindType
}

// representative returns the file that stands for a module, or nil.
func (f *follower) representative(m *scope) *graph.Symbol {
	var files []*graph.Symbol
	for _, key := range m.holders {
		files = append(files, f.symbol(key))
	}
	files = preferring(files, func(s *graph.Symbol) bool { return strings.Count(s.Name, ".") == 1 }) // and not its typings
	files = preferring(files, func(s *graph.Symbol) bool { return f.file(s.File).Tier == graph.TierPrecise })
	files = preferring(files, func(s *graph.Symbol) bool { return stemOf(s.Name) == m.name[strings.LastIndexByte(m.name, '/')+1:] })
	if len(files) == 0 {
		return nil
	}
	return files[0]
}

// overloaded keeps the overloads that a use can mean, with a class's constructors in its place if it is called.
// A use that fits none was written for another version, and may mean any.
func (f *follower) overloaded(named []referent, use header.Overload, c claim) []referent {
	var all, fitting, whole []referent
	for _, r := range named {
		constructors := f.constructorsOf(r.symbol.Key)
		if len(constructors) == 0 || c.use != graph.UseCall {
			all = append(all, r)
			continue
		}
		for _, s := range constructors {
			all = append(all, r.at(s))
		}
	}
	all = preferring(all, func(r referent) bool { return r.symbol.Flags&graph.Exported != 0 })
	best := 0
	for _, r := range all {
		o, isRead := f.overloadOf(r.symbol)
		if !c.lang.Properties {
			o = o.FromJava()
		}
		if use.Receiver != "" && o.Receiver != use.Receiver {
			o.Receiver = cmp.Or(f.receiverOf(r.symbol), o.Receiver)
		}
		same, isWhole := o.Fit(use)
		switch {
		case !isRead || !r.symbol.Kind.Callable() && len(all) == 1:
			fitting = append(fitting, r)
		case same < 0:
		case isWhole:
			whole = append(whole, r)
		case !use.Given && same > best: // the two compilers spell some types differently
			best, fitting = same, []referent{r}
		case use.Given || same == best:
			fitting = append(fitting, r)
		}
	}
	switch {
	case whole != nil:
		return whole
	case fitting != nil:
		return fitting
	}
	for i := range all {
		all[i].confidence = graph.Inferred
	}
	return all
}

// receiverOf spells the type that an extension is for as a compiler does, through its aliases. It is "" if that is not known.
func (f *follower) receiverOf(s *graph.Symbol) string {
	v := f.unalias(f.meaning(f.MemberOf(s.Key), f.typing(s.Key).Receiver).value)
	if v == nil || v.Symbol == 0 {
		return ""
	}
	return header.Erase(f.symbol(v.Symbol).Name)
}
