package phrase

import (
	"iter"
	"slices"

	"example.com/codegraph/internal/language/lexical"
)

// An Expr is a run of tokens. The zero value is no expression, and the methods
// that take one apart accept it.
type Expr struct {
	File     *File
	from, to int32
}

// Empty reports whether there is no expression.
func (e Expr) Empty() bool { return e.from >= e.to }

func (e Expr) last() *token { return &e.File.tokens[e.to-1] }

func (e Expr) part(from, to int32) Expr {
	if from >= to {
		return Expr{}
	}
	return Expr{e.File, from, to}
}

// Last returns the last token.
func (e Expr) Last() Expr { return e.part(max(e.to-1, e.from), e.to) }

// Next returns the token after the expression.
func (e Expr) Next() Expr {
	if e.Empty() {
		return e
	}
	return e.File.one(e.to)
}

// Previous returns the token before the expression.
func (e Expr) Previous() Expr {
	if e.Empty() {
		return e
	}
	return e.File.one(e.from - 1)
}

// Is reports whether the expression ends in one of the words or marks.
func (e Expr) Is(texts ...string) bool {
	return !e.Empty() && e.last().kind != quoted && slices.Contains(texts, e.last().text)
}

// Name returns the word that the expression ends in, or "".
func (e Expr) Name() string {
	if e.Empty() || e.last().kind != word {
		return ""
	}
	return e.last().text
}

// Words yields each word, at any depth.
func (e Expr) Words() iter.Seq[Expr] {
	return func(yield func(Expr) bool) {
		for i := e.from; i < e.to; i++ {
			if e.File.tokens[i].kind == word && !yield(e.File.one(i)) {
				return
			}
		}
	}
}

// Around returns the innermost brackets around the expression, with all that they hold.
func (e Expr) Around() Expr {
	if e.Empty() {
		return e
	}
	return e.File.one(e.File.tokens[e.from].within).Group()
}

// Group extends an opening bracket to its partner.
func (e Expr) Group() Expr {
	if !e.Is("(", "[", "{") {
		return Expr{}
	}
	return e.part(e.to-1, e.last().partner+1)
}

// Brackets returns the brackets that the expression ends in, with all that they hold.
func (e Expr) Brackets() Expr {
	if !e.Is(")", "]", "}") || e.last().partner == 0 {
		return Expr{}
	}
	return e.part(e.last().partner, e.to)
}

// Items returns what commas divide in an expression that is a pair of brackets.
func (e Expr) Items() (items []Expr) {
	if e.Empty() || e.Brackets() != e {
		return nil
	}
	return e.part(e.from+1, e.to-1).split(",")
}

func (e Expr) split(separator string) (parts []Expr) {
	from := e.from
	for i := e.from; i < e.to; i = e.File.step(i) {
		if e.File.one(i).Is(separator) {
			parts, from = append(parts, e.part(from, i)), i+1
		}
	}
	if from < e.to {
		parts = append(parts, e.part(from, e.to))
	}
	return parts
}

// step returns the next token at the same depth. It passes over a call's type arguments.
func (f *File) step(i int32) int32 {
	t := &f.tokens[i]
	return max(i+1, t.call, t.partner)
}

// has reports whether a word or mark stands in the expression, outside brackets.
func (e Expr) has(texts ...string) bool {
	for i := e.from; i < e.to; i = e.File.step(i) {
		if e.File.one(i).Is(texts...) {
			return true
		}
	}
	return false
}

// IsFunction reports whether the expression is a function literal.
func (e Expr) IsFunction() bool { return e.has("func", "function", "lambda", "=>") }

// Following returns the expression that starts after this one.
func (e Expr) Following() Expr {
	if e.Next().Empty() {
		return Expr{}
	}
	f, i := e.File, e.to
	for ; !f.one(i).Empty(); i = f.step(i) {
		t, before := &f.tokens[i], &f.tokens[i-1]
		closes := t.partner != 0 && t.partner < i
		ended := i > e.to && !closes && t.line > before.line && (before.kind != mark || before.partner != 0) && !f.one(i).Is(".", "?.", "+", "?", ":", "|")
		if ended || closes && t.partner < e.to || f.one(i).Is(",", ";") {
			break
		}
	}
	return e.part(e.to, i)
}

// Bare strips what does not change a value: parentheses, a cast, a "!".
func (e Expr) Bare() Expr {
	for !e.Empty() {
		switch items := e.Items(); {
		case len(items) == 1 && e.Is(")"):
			e = items[0]
		case e.Is("!"):
			e = e.part(e.from, e.to-1)
		case e.has("as") && !e.IsFunction():
			e = append(e.split("as"), Expr{})[0]
		default:
			return e
		}
	}
	return e
}

// Receiver returns the a.b() of an expression that ends in a.b().c.
func (e Expr) Receiver() Expr {
	dot := e.Last().Previous()
	if !dot.Is(".", "?.") {
		return Expr{}
	}
	f, i := e.File, dot.from-1
	for i > 0 {
		switch t := &f.tokens[i]; {
		case t.partner != 0 && t.partner < i:
			if i = t.partner; f.tokens[i].call != 0 {
				i = f.tokens[i].call
				continue
			}
		case f.one(i).Is("!"):
			i--
			continue
		case f.one(i-1).Is(".", "?."):
			i -= 2
			continue
		}
		break
	}
	return e.part(max(i, 1), dot.from)
}

// A Call is a name with arguments. An annotation is one even without.
type Call struct {
	Expr      // the name
	Args Expr // with their parentheses
}

// Called returns the call whose name the expression ends in.
func (e Expr) Called() (Call, bool) {
	if e.Name() == "" {
		return Call{}, false
	}
	return Call{e.Last(), e.File.one(e.last().call).Group()}, e.last().call != 0 || e.Last().Previous().Is("@")
}

// Call returns the call whose arguments the expression ends in.
func (e Expr) Call() (Call, bool) {
	if args := e.Brackets(); !args.Empty() {
		return e.File.one(e.File.tokens[args.from].call).Called()
	}
	return Call{}, false
}

// Whole returns the call from its name to the end of its arguments.
func (c Call) Whole() Expr { return c.part(c.from, max(c.to, c.Args.to)) }

// Decorates reports whether the call is a decorator or an annotation.
func (c Call) Decorates() bool { return c.Previous().Is("@") || c.Receiver().Previous().Is("@") }

// Positional returns the arguments that have no name.
func (c Call) Positional() []Expr {
	return slices.DeleteFunc(c.Args.Items(), func(e Expr) bool { return e.to-e.from > 1 && e.File.one(e.from+1).Is("=") })
}

// Arg returns a positional argument, or none.
func (c Call) Arg(i int) Expr {
	if all := c.Positional(); i >= 0 && i < len(all) {
		return all[i]
	}
	return Expr{}
}

// Option returns the argument with one of the names, which spaces divide, or
// such a member of an argument that is an object.
func (c Call) Option(names string) Expr {
	for _, arg := range c.Args.Items() {
		for _, item := range append(arg.Items(), arg) {
			if item.Empty() || !lexical.Among(item.File.tokens[item.from].text, names) {
				continue
			}
			if item.File.one(item.from+1).Is("=", ":") {
				return item.part(item.from+2, item.to)
			} else if item != arg && arg.Is("}") && item.Name() != "" { // as in {method}
				return item
			}
		}
	}
	return Expr{}
}
