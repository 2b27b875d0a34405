package joined

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
)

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
		all[i].confidence, all[i].misfit = graph.Inferred, true
	}
	return all
}

// rivals returns the keys of what was picked, if that is several overloads of which the use means one.
// One function's declarations for several platforms are none.
func (f *follower) rivals(picked []referent, c claim) (keys []graph.Key) {
	if !c.lang.Overloads || c.use == graph.UseImport || len(picked) < 2 || picked[0].misfit {
		return nil
	}
	first := picked[0].symbol
	if !slices.ContainsFunc(picked[1:], func(r referent) bool { return r.symbol.File == first.File || !f.takeTheSame(r.symbol, first) }) {
		return nil
	}
	for _, r := range picked {
		keys = append(keys, r.symbol.Key)
	}
	return keys
}

// receiverOf spells the type that an extension is for as a compiler does, through its aliases. It is "" if that is not known.
func (f *follower) receiverOf(s *graph.Symbol) string {
	v := f.unalias(f.meaning(f.MemberOf(s.Key), f.typing(s.Key).Receiver).value)
	if v == nil || v.Symbol == 0 {
		return ""
	}
	return header.Erase(f.symbol(v.Symbol).Name)
}
