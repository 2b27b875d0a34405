package apidiff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text/lines"
)

// compareMembers judges what a type or an object holds. A base that has a name of its own is judged under that.
func (c *comparison) compareMembers(s subject, was, is *graph.Symbol) {
	oldBases, newBases := c.old.bases(was), c.new.bases(is)
	isUnnamed := func(base *graph.Symbol) bool { return !c.isNamed[base.Key] }
	olds, news := c.old.membersOf(was, where(oldBases, isUnnamed)), c.new.membersOf(is, newBases)
	for _, name := range slices.Sorted(maps.Keys(olds)) {
		for _, m := range olds[name] {
			member, now := s.member(name), where(news[name], c.new.isPublic)
			if !c.old.isPublic(m) {
				if c.old.files[m.File].Lang().Visibility != language.ByUnderscore {
					continue
				}
				member.private, now = true, news[name]
			}
			if len(now) > 0 {
				c.compare(member, m, now)
			} else if c.isFirst(m, nil) {
				found := c.loss(m, is, news[name] != nil, len(missing(newBases, oldBases)) > 0)
				c.add(member, Break{Finding: found, Cause: Removed, Old: m})
			}
		}
	}
	// The header of an alias says it all. So does one that has not changed, where only its words told the bases.
	h := header.Change{Old: c.old.header(was), New: c.new.header(is)}
	if isAsWritten := c.old.written[was.Key] != nil && h.Old.Bases != nil && h.Same(); !h.Old.Alias && !isAsWritten {
		c.compareBases(s, was, is, missing(oldBases, newBases), missing(newBases, oldBases), news)
	}
	olds = c.old.membersOf(was, oldBases)
	for _, name := range slices.Sorted(maps.Keys(news)) {
		for _, m := range news[name] {
			if !slices.ContainsFunc(oldBases, func(base *graph.Symbol) bool { return c.isNamed[base.Key] && base.Name == c.new.symbols[m.Parent].Name }) {
				c.compareAdded(s, was, is, m, olds[name], news[name])
			}
		}
	}
}

// compareBases judges the bases that a type lost, and those of dependencies that an interface gained.
func (c *comparison) compareBases(s subject, was, is *graph.Symbol, lost, gained []*graph.Symbol, members map[string][]*graph.Symbol) {
	var names []string
	var gone []*graph.Symbol
	verdict := header.MayBreak
	for _, base := range lost {
		if (base.External() || c.isNamed[base.Key]) && (!base.External() && is.Key > 0 || !c.new.spells(is, base.Name)) {
			names, gone = append(names, base.Name), append(gone, base)
			gone = append(gone, where(c.old.members[base.Key], func(m *graph.Symbol) bool { return members[memberName(m)] == nil })...)
			if !base.External() && !c.old.files[was.File].Lang().ByShape {
				verdict = header.Breaks
			}
		}
	}
	if names != nil {
		c.add(s, Break{Finding: header.Finding{Verdict: verdict, Reason: "it is no longer based on " + strings.Join(names, ", ")}, Cause: Base, Old: was, New: is, Gone: gone})
	}
	for _, base := range gained {
		if base.External() && is.Kind == graph.KindInterface && !c.old.spells(was, base.Name) && !c.old.isSealed(was) {
			c.add(s, Break{Finding: mayBreak("its implementations must now be a " + base.Name), Cause: Required, Old: was, New: base})
		}
	}
}

// spells reports whether a declaration has a word. Whether a dependency's type is known to be a base differs from run to run.
func (v *Version) spells(s *graph.Symbol, word string) bool {
	return lines.Spells([]byte(s.Signature), word) || lines.Spells(v.text(v.files[s.File]).Range(s.StartLine, s.EndLine), word)
}

// missing returns the symbols whose names others lack.
func missing(all, others []*graph.Symbol) []*graph.Symbol {
	return where(all, func(s *graph.Symbol) bool {
		return !slices.ContainsFunc(others, func(other *graph.Symbol) bool { return other.Name == s.Name })
	})
}

// loss judges that a member is gone from an owner, or is no longer public there.
func (c *comparison) loss(m, owner *graph.Symbol, isHidden, hasNewBase bool) header.Finding {
	l := c.old.files[m.File].Lang()
	hasMember := func(is func(*graph.Symbol) bool) bool { return slices.ContainsFunc(c.new.members[owner.Key], is) }
	switch {
	case isHidden:
		return breaks("it is no longer public")
	case m.Kind == graph.KindConstructor && !c.old.header(m).TakesArguments():
		return header.Finding{}
	case l.Overloads && lexical.Among(m.Name, "equals hashCode toString"):
		return header.Finding{}
	case !l.ImplicitInterfaces && slices.ContainsFunc(c.old.above(m, graph.Overrides), (*graph.Symbol).External),
		hasNewBase && slices.ContainsFunc(c.new.bases(owner), (*graph.Symbol).External),
		l.Headers.Hints && (strings.HasPrefix(m.Name, "__") || slices.ContainsFunc(c.new.bases(owner), maySupply)):
		return mayBreak("it is removed, but a base may supply it")
	case hasMember(func(other *graph.Symbol) bool { return lexical.Among(other.Name, l.Loading.Serves) }):
		return mayBreak("it is removed, but its type may supply it on demand")
	case !owner.Kind.IsType():
		return mayBreak("it is no longer written in the value")
	}
	if m.Kind == graph.KindConstructor {
		return breaks("a constructor is removed")
	}
	return breaks("it is removed")
}

// maySupply reports whether a base in Python has members that the graph does not know.
func maySupply(base *graph.Symbol) bool {
	return base.External() && !lexical.Among(base.Name, "object ABC Generic Protocol Enum IntEnum StrEnum Flag IntFlag NamedTuple TypedDict")
}

// compareAdded judges a member of the new type, given those of its name in both.
func (c *comparison) compareAdded(s subject, was, is, m *graph.Symbol, olds, news []*graph.Symbol) {
	l := c.new.files[is.File].Lang()
	owed := where(news, c.new.isOwed)
	var found header.Finding
	switch {
	case m.Kind == graph.KindConstructor:
		takesNone := func(m *graph.Symbol) bool { return c.new.isPublic(m) && !c.new.header(m).NeedsArguments() }
		if olds == nil && m == news[0] && was.Kind == graph.KindClass && !slices.ContainsFunc(news, takesNone) {
			found = breaks("it can no longer be made without arguments")
			if c.old.header(was).Marks != nil || c.old.header(was).Callable || slices.ContainsFunc(c.old.bases(was), (*graph.Symbol).External) && !l.Overloads {
				found = mayBreak("it has a constructor of its own now")
			}
			b := Break{Finding: found, Cause: Signature, Old: was, New: m}
			for _, next := range where(news, c.new.isPublic) {
				b.Changes = append(b.Changes, header.Change{Old: header.Read(l, header.Source{Name: m.Name, After: "()"}), New: c.new.header(next)})
			}
			c.add(s, b)
		}
		return
	case len(owed) > len(where(olds, c.old.isOwed)) && m == c.newest(owed, olds) && !c.old.isSealed(was) && (m.Parent == is.Key || is.Kind == graph.KindInterface):
		found = breaks("it is new, so each implementation must add it")
		if l.ByShape && m.Kind == graph.KindField {
			found = breaks("it is new, so each value of the type must have it")
		} else if olds != nil {
			found = breaks("each implementation must now supply it")
		}
	case olds != nil || m.Parent != is.Key:
	case c.new.isOwedValue(is, m):
		found = breaks("it is new, so each literal must give it")
	case l.Headers.ClosedData && !c.old.header(was).IsMarked("non_exhaustive") && c.old.isListable(was) && (m.Kind == graph.KindField || is.Kind == graph.KindEnum && m.Kind == graph.KindConstant && !c.new.header(m).Has("const")):
		found = breaks("it is new, and users' patterns and literals could list all that there was")
		if c.old.bySignatures || c.new.bySignatures { // they lack attributes
			found.Verdict = header.MayBreak
		}
	}
	if found.Verdict != header.Fits {
		c.add(s.member(m.Name), Break{Finding: found, Cause: Required, Old: was, New: m})
	}
}

// newest returns the first of some overloads that is not written as an old one is.
func (c *comparison) newest(now, olds []*graph.Symbol) *graph.Symbol {
	fresh := where(now, func(m *graph.Symbol) bool {
		return !slices.ContainsFunc(olds, func(old *graph.Symbol) bool { return old.Signature == m.Signature })
	})
	return cmp.Or(append(fresh, now[0])...)
}

// isOwed reports whether whoever implements a member's type must supply it.
func (v *Version) isOwed(m *graph.Symbol) bool {
	owner := v.symbols[m.Parent]
	switch l := v.files[m.File].Lang(); {
	case m.Flags&graph.Abstract != 0:
		return !v.header(m).Optional && !v.header(m).HasValue
	case l.Headers.Hints:
		return m.Kind == graph.KindMethod && lines.Spells([]byte(owner.Signature), "Protocol")
	}
	return owner.Kind == graph.KindInterface && !m.Kind.Callable() && (!m.Kind.IsType() || v.header(m).Has("type")) && !v.header(m).HasValue
}

// isOwedValue reports whether a field is such a parameter as has no default.
func (v *Version) isOwedValue(owner, m *graph.Symbol) bool {
	return v.isParameter(owner, m) && !v.header(m).HasValue
}

// isParameter reports whether a decorator or a base makes a parameter of the constructor of a field.
func (v *Version) isParameter(owner, m *graph.Symbol) bool {
	return m.Kind == graph.KindField && !lines.Spells([]byte(m.Signature), "ClassVar") &&
		(v.header(owner).IsMarked("dataclass") || lines.Spells([]byte(owner.Signature), "NamedTuple"))
}

// isListable reports whether users can name every field or case of a type.
func (v *Version) isListable(s *graph.Symbol) bool {
	return (s.Kind == graph.KindStruct || s.Kind == graph.KindEnum) &&
		!slices.ContainsFunc(v.members[s.Key], func(m *graph.Symbol) bool { return m.Kind == graph.KindField && !v.isPublic(m) })
}
