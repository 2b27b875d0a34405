package apidiff

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/text/lines"
)

// compare judges an old symbol by the new ones that have its name.
func (c *comparison) compare(s subject, was *graph.Symbol, now []*graph.Symbol) {
	if alike := where(now, func(is *graph.Symbol) bool { return is.Kind.IsType() == was.Kind.IsType() }); len(alike) > 0 {
		now = alike
	}
	is := now[0]
	if !c.isFirst(was, is) {
		return
	}
	if !was.Kind.IsType() {
		for word := range strings.FieldsFuncSeq(was.Signature, func(r rune) bool { return !lines.InName(r) }) {
			c.mentioned[word] = true
		}
	}
	if c.old.isInMacro(was) || c.new.isInMacro(is) {
		s.most = header.MayBreak
	}
	if target := c.aliased(was, is); target != nil {
		c.compare(s, was, []*graph.Symbol{target})
		return
	}
	if found := c.compareKinds(was, is); found.Verdict != header.Fits {
		c.add(s, Break{Finding: found, Cause: Signature, Old: was, New: is, Overriders: found.Verdict})
		return
	}
	c.compareHeaders(s, was, now)
	if !was.Kind.Callable() {
		c.compareMembers(s, was, is)
	}
}

// aliased returns what an alias now stands in for, where the old name was that of a type or a function itself.
func (c *comparison) aliased(was, is *graph.Symbol) *graph.Symbol {
	if was.Kind.IsType() && is.Kind == graph.KindType && c.new.header(is).Alias && !c.old.header(was).Alias {
		if bases := c.new.bases(is); len(bases) > 0 && !bases[0].External() {
			return bases[0]
		}
	}
	isDeclared := func(s *graph.Symbol) bool { return s.Kind.Callable() || s.Kind.IsType() }
	if isDeclared(was) && !is.Kind.IsType() && c.new.header(is).HasValue {
		for _, s := range c.new.members[is.Parent] {
			if s != is && isDeclared(s) && c.new.header(is).IsSetTo(s.Name) {
				return s
			}
		}
	}
	return nil
}

func (c *comparison) compareKinds(was, is *graph.Symbol) header.Finding {
	isValue := func(s *graph.Symbol) bool { return !s.Kind.Callable() && !s.Kind.IsType() }
	l, reason := c.new.files[is.File].Lang(), "it was a "+string(was.Kind)+", and is now a "+string(is.Kind)
	reason = strings.NewReplacer("a interface", "an interface", "a enum", "an enum").Replace(reason)
	isShape := func(s *graph.Symbol) bool { return s.Kind == graph.KindInterface || s.Kind == graph.KindType }
	switch {
	case was.Kind == is.Kind, was.Kind.Callable() && is.Kind.Callable():
	case isValue(was) && isValue(is):
		if l.ImplicitInterfaces { // elsewhere a constant is told by its spelling or its modifiers
			return mayBreak(reason)
		}
	case was.Kind == graph.KindMethod && is.Kind == graph.KindProperty, was.Kind == graph.KindProperty && is.Kind == graph.KindMethod:
		return breaks(reason)
	case l.ByShape, l.ImplicitInterfaces && (isValue(was) || isValue(is)), is.Kind == graph.KindType && c.new.header(is).Alias:
		if !isShape(was) || !isShape(is) || !l.ByShape || c.new.members[is.Key] == nil {
			return mayBreak(reason)
		}
	default:
		return breaks(reason)
	}
	return header.Finding{}
}

// compareHeaders judges each form of an old symbol by the new one that suits it best.
func (c *comparison) compareHeaders(s subject, was *graph.Symbol, now []*graph.Symbol) {
	isSame := func(is *graph.Symbol) bool {
		a, b := c.old.files[was.File], c.new.files[is.File]
		return a.Hash == b.Hash && a.edit == nil && b.edit == nil && was.Span == is.Span
	}
	if slices.ContainsFunc(now, isSame) {
		return
	}
	for _, form := range c.old.forms(was) {
		best := Break{Cause: Signature, Old: was}
		for _, is := range now {
			for _, next := range c.new.forms(is) {
				change := header.Change{Old: form, New: next, IsAlias: c.isAlias}
				found, below := change.ForUsers(), change.ForOverriders()
				if c.isForOverriding(was) && below.Verdict > found.Verdict {
					found = c.forImplementers(was, below)
				}
				if best.Changes = append(best.Changes, change); best.New == nil || cmp.Or(int(found.Verdict)-int(best.Verdict), len(found.Reason)-len(best.Reason)) < 0 {
					best.Finding, best.New, best.Overriders = found, is, below.Verdict
				}
			}
		}
		if len(c.new.forms(best.New)) > 1 || len(where(now, func(is *graph.Symbol) bool { return is.Parent == best.New.Parent })) > 1 {
			best.Reason = "in its closest overload, " + best.Reason
		}
		c.add(s, best)
	}
}

// isForOverriding reports whether a member is declared so that users supply it.
func (c *comparison) isForOverriding(s *graph.Symbol) bool {
	owner := c.old.symbols[s.Parent]
	return owner != nil && (owner.Kind == graph.KindInterface || s.Flags&graph.Abstract != 0 || c.old.header(s).Has("open")) && !c.old.isSealed(owner)
}

func (c *comparison) forImplementers(s *graph.Symbol, f header.Finding) header.Finding {
	if c.old.files[s.File].Lang().Headers.Hints {
		f.Verdict = min(f.Verdict, header.MayBreak)
	}
	return f
}

// isSealed reports whether no user can implement a type.
func (v *Version) isSealed(s *graph.Symbol) bool {
	isHidden := func(m *graph.Symbol) bool { return m.Flags&graph.Exported == 0 && m.Flags&graph.Abstract != 0 }
	return v.header(s).Has("sealed") || v.files[s.File].Lang().ImplicitInterfaces && slices.ContainsFunc(v.members[s.Key], isHidden)
}

func (c *comparison) isAlias(name string) bool {
	if c.aliases == nil {
		c.aliases = map[string]bool{}
		for _, v := range []*Version{c.old, c.new} {
			for _, s := range v.symbols {
				if s.Kind == graph.KindType && strings.Contains(s.Signature, "=") {
					c.aliases[s.Name] = true
				}
			}
		}
	}
	return c.aliases[name]
}
