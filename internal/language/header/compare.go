package header

import (
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// A Verdict says what a change does to the code that depends on it. The numbers rise with the harm.
type Verdict uint8

// The verdicts.
const (
	Fits Verdict = iota
	MayBreak
	Breaks
)

// A Finding is a verdict and its reason.
type Finding struct {
	Verdict Verdict
	Reason  string
}

// Worst returns the findings of the worst verdict as one.
func Worst(all ...Finding) (worst Finding) {
	for _, f := range all {
		switch {
		case f.Verdict > worst.Verdict:
			worst = f
		case f.Verdict == worst.Verdict && !strings.Contains(worst.Reason, f.Reason):
			worst.Reason += "; " + f.Reason
		}
	}
	return worst
}

// A Change is a declaration before and after.
type Change struct {
	Old, New *Header
	IsAlias  func(name string) bool // whether a type's name may be another for a type; nil if none is
}

type findings []Finding

func (f *findings) add(v Verdict, format string, args ...any) {
	if v != Fits {
		*f = append(*f, Finding{v, fmt.Sprintf(format, args...)})
	}
}

// Same reports whether the two are written alike.
func (c Change) Same() bool {
	return c.Old.text == c.New.text && slices.Equal(c.Old.Marks, c.New.Marks)
}

// readable reports whether both could be read, in one notation.
func (c Change) readable() bool {
	notation := c.New.lang.Headers.Notation
	return c.Old.whole && c.New.whole && notation != 0 && notation == c.Old.lang.Headers.Notation
}

// ForUsers judges the change for code that calls or reads the symbol.
func (c Change) ForUsers() Finding {
	switch {
	case c.Same():
		return Finding{}
	case !c.readable():
		return Finding{MayBreak, "its declaration changed"}
	}
	return Worst(append(c.usage(), c.limits()...)...)
}

// OnlyLimits reports whether the change is one only for code that extends, overrides or assigns the symbol.
func (c Change) OnlyLimits() bool { return c.readable() && len(c.usage()) == 0 }

func (c Change) usage() findings {
	found := slices.Concat(c.modifiers(), c.bounds(), c.result())
	if c.Old.Callable && c.New.Callable {
		found = append(found, c.parameters()...)
	}
	return found
}

// ForOverriders judges the change for a method that implements or overrides the symbol.
func (c Change) ForOverriders() Finding {
	if c.Same() || !c.readable() || !c.Old.Callable || !c.New.Callable {
		return c.ForUsers()
	}
	found := slices.Concat(c.modifiers(), c.limits(), c.bounds(), c.result())
	was, is, headers := c.Old.parameters, c.New.parameters, c.New.lang.Headers
	const reason = "its implementations must follow its new signature"
	if len(is) < len(was) || len(is) > len(was) && !headers.LooseOverrides {
		found.add(Breaks, reason)
	}
	for i := range min(len(was), len(is)) {
		if was[i].variadic != is[i].variadic || !slices.Equal(was[i].typ, is[i].typ) && !headers.Hints {
			found.add(c.ofTypes(was[i].typ, is[i].typ), reason)
		}
	}
	if !slices.Equal(c.Old.typ, c.New.typ) && len(c.Old.typ) > 0 && !headers.Hints {
		found.add(c.ofTypes(c.Old.typ, c.New.typ), reason)
	}
	return Worst(found...)
}

// words finds the modifiers that came, and those that went, among some.
func (c Change) words(gained, lost string) (found findings) {
	for _, word := range c.New.Words {
		if lexical.Among(word, gained) && !c.Old.Has(word) && !c.isIdle(word) {
			found.add(Breaks, "it is now %s", word)
		}
	}
	for _, word := range c.Old.Words {
		if lexical.Among(word, lost) && !c.New.Has(word) && !c.isIdle(word) {
			found.add(Breaks, "it is no longer %s", word)
		}
	}
	return found
}

func (c Change) limits() findings {
	found := c.words("final sealed readonly", "open")
	if c.Old.Has("var") && c.New.Has("val const") && !c.New.lang.Headers.LooseOverrides {
		found.add(Breaks, "it can no longer be assigned")
	}
	return found
}

func (c Change) modifiers() findings {
	was, is := c.Old, c.New
	found := c.words("async suspend unsafe static abstract protected", "async static data const")
	switch {
	case was.Optional && !is.Optional:
		found.add(Breaks, "it is no longer optional")
	case is.Optional && !was.Optional:
		found.add(MayBreak, "it is now optional")
	case was.Callable != is.Callable:
		found.add(MayBreak, "its declaration has another form")
	}
	if was.receiver != is.receiver && (was.receiver != "*" || is.receiver != "") && (was.receiver != "& mut self" || is.receiver != "& self") {
		found.add(Breaks, "its receiver changed")
	}
	if is.IsMarked("non_exhaustive") && !was.IsMarked("non_exhaustive") {
		found.add(Breaks, "it is now non_exhaustive")
	}
	for _, trait := range was.Marks {
		if was.IsMarked("derive") && !is.IsMarked(trait) && strings.ToLower(trait) != trait {
			found.add(MayBreak, "it no longer derives %s", trait)
		}
	}
	return found
}

// isIdle reports whether a modifier says nothing that the rest does not.
func (c Change) isIdle(word string) bool {
	switch word {
	case "async": // the result may say so too
		return c.Old.isDeferred() && c.New.isDeferred() && (c.New.lang.Headers.ClosedData || len(c.Old.typ) > 0 && len(c.New.typ) > 0)
	case "static":
		return c.Old.Has("enum interface record")
	case "abstract": // in an interface
		return c.Old.Callable && !c.Old.HasBody && !c.Old.HasValue
	case "final":
		return c.Old.Callable && c.Old.Has("static")
	case "const": // but for a function, it only opens the declaration
		return !c.Old.Has("fn")
	case "open":
		return c.New.Has("abstract")
	}
	return false
}

func (h *Header) isDeferred() bool {
	return h.Has("async") || strings.HasPrefix(h.typ.String(), "Promise") || strings.HasPrefix(h.typ.String(), "impl Future")
}

func (c Change) bounds() (found findings) {
	was, is := c.Old.generics, c.New.generics
	isKept := len(is) >= len(was) && slices.Equal(is[:len(was)], was) && !slices.ContainsFunc(is[len(was):], func(g generic) bool { return !g.optional })
	switch {
	case isKept:
	case len(was) != len(is) && !c.New.Callable && !c.New.lang.Headers.Hints: // nothing infers those of a type
		found.add(Breaks, "it has other type parameters")
	default:
		found.add(MayBreak, "its type parameters changed")
	}
	if c.Old.clauses != c.New.clauses {
		found.add(MayBreak, "its throws or where clause changed")
	}
	return found
}

// result judges the type of a result or a value.
func (c Change) result() (found findings) {
	was, is, headers := c.Old, c.New, c.New.lang.Headers
	reason := "its type changed"
	if is.Callable {
		reason = "its result changed"
	}
	isInferred := func(h *Header) bool { return len(h.typ) == 0 && (h.HasValue || h.Callable && headers.LooseOverrides) }
	switch {
	case was.Callable != is.Callable, headers.Hints && (len(was.typ) == 0 || len(is.typ) == 0):
	case isInferred(was) && isInferred(is):
		if was.value != is.value && !is.Callable {
			found.add(MayBreak, "its value may have another type")
		}
	case slices.Equal(was.typ, is.typ):
	case isInferred(was) || isInferred(is):
		found.add(MayBreak, "its type is written only in one version")
	case !is.Callable && !is.Alias && (len(was.typ) == 0 || len(is.typ) == 0): // a constant that follows the one above it
	case is.Callable && headers.Notation != language.TypeLast && !headers.ClosedData && (was.returnsNothing() || is.takes(was.typ, is.typ)):
	case is.Callable && was.returnsNothing() && is.returnsNothing():
	case is.Alias && (headers.Unions && is.takes(is.typ, was.typ) || !was.Alias), was.Alias && !is.Alias,
		is.Has("type") && !is.Alias && strings.Contains(was.typ.String(), " . ") && strings.Contains(is.typ.String(), " . "): // both may rest on one type
		found.add(MayBreak, "%s", reason)
	default:
		found.add(c.ofTypes(was.typ, is.typ), "%s", reason)
	}
	return found
}

func (h *Header) returnsNothing() bool {
	return len(h.typ) == 0 || lexical.Among(h.typ.String(), "void Unit () "+null)
}

// ofTypes judges a type that has taken the place of another.
func (c Change) ofTypes(was, is valueType) Verdict {
	words := func(t valueType) []string { return scan(c.New.lang, t.String()).words() }
	isNewAlias := func(name string) bool {
		return c.IsAlias != nil && slices.Contains(words(was), name) != slices.Contains(words(is), name) && c.IsAlias(name)
	}
	isAbstract := func(t valueType) bool { return strings.ContainsAny(t.String(), "${") || anyAmong(words(t), "impl") }
	switch {
	case c.New.lang.Headers.Hints, was.unqualified() == is.unqualified(), slices.ContainsFunc(slices.Concat(words(was), words(is)), isNewAlias), isAbstract(is):
		return MayBreak
	case c.New.lang.ByShape && (len(was) == 0 || !isBasic(was) && !isBasic(is) && !c.New.takes(was, is) && !c.New.takes(is, was)):
		return MayBreak
	}
	return Breaks
}

func isBasic(t valueType) bool {
	return !slices.ContainsFunc(t, func(one string) bool { return literalOfType(strings.TrimSuffix(one, " []")) == "" })
}

// ofArgument judges a parameter that now takes what another did.
func (c Change) ofArgument(was, is parameter) Verdict {
	isUnchecked := c.New.lang.ByShape && (len(is.typ) == 0 || c.New.lang.Headers.Hints && len(was.typ) == 0)
	isSpread := is.variadic && !was.variadic && was.typ.String() == is.typ.String()+" []"
	if slices.Equal(was.typ, is.typ) || isUnchecked || isSpread || c.New.takes(is.typ, was.typ) {
		return Fits
	}
	return c.ofTypes(was.typ, is.typ)
}

// parameters finds the calls that the old list took and the new one does not.
func (c Change) parameters() (found findings) {
	was, is := c.Old, c.New
	given, isShifted := make([]bool, len(is.parameters)), false
	for i, p := range was.parameters {
		label, j := p.label(i), is.named(p.name)
		if p.byPosition {
			j = is.placed(i)
		}
		kept := is.place(p.name)
		switch {
		case kept >= 0 && kept != j && p.byPosition && !is.parameters[kept].byPosition:
			found.add(Breaks, "%s must now be named", label)
			given[kept] = true
			continue
		case kept >= 0 && kept != j && !p.variadic && (j < 0 || p.byName || c.ofArgument(p, is.parameters[j]) != Fits):
			if !isShifted {
				found.add(Breaks, "%s has another place", label)
			}
			given[kept], isShifted = true, true
			continue
		case j < 0, p.variadic && !is.parameters[j].variadic, kept < 0 && was.place(is.parameters[j].name) >= 0 && !is.parameters[j].variadic:
			found.add(Breaks, "%s is gone", label)
			continue
		}
		q := is.parameters[j]
		given[j] = true
		switch {
		case p.byName && !p.variadic && is.named(p.name) < 0:
			found.add(Breaks, "%s can no longer be given by that name", label)
		case kept >= 0 && kept != j:
			found.add(MayBreak, "%s has another place", label)
		case q.variadic && !p.variadic && is.lang.Headers.Hints:
			found.add(MayBreak, "%s is left to %s", label, q.name)
		case p.optional && q.required():
			found.add(Breaks, "%s is no longer optional", label)
		}
		found.add(c.ofArgument(p, q), "%s has another type", label)
	}
	for j, q := range is.parameters {
		switch {
		case given[j] || was.place(q.name) >= 0:
		case q.required():
			found.add(Breaks, "%s is new, and required", q.label(j))
		case is.lang.Headers.Notation == language.TypeLast:
			found.add(MayBreak, "calls still fit, but its type as a value changed")
		}
	}
	return found
}

// IsMetBy reports whether a signature of the same language takes the types that the header does, as far as their last names tell.
func (h *Header) IsMetBy(name, signature string) bool {
	i := max(strings.LastIndex(signature, name+"("), 0)
	other := Read(h.lang, Source{Before: signature[:i], Name: name, After: strings.TrimPrefix(signature[i:], name)})
	isAlike := func(a, b parameter) bool { return a.typ.unqualified() == b.typ.unqualified() }
	return slices.EqualFunc(h.parameters, other.parameters, isAlike) && h.typ.unqualified() == other.typ.unqualified()
}
