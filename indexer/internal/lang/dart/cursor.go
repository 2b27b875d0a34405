package dart

import "example.com/codegraph/internal/language/lexical"

// A cursor is a place among a file's tokens. It sees none from limit on.
type cursor struct {
	tokens   []token
	i, limit int
}

const reserved = "assert break case catch class const continue default do else enum extends false final finally for if in is " +
	"new null rethrow return super switch this throw true try var void while with"

func (c *cursor) token(i int) token {
	if i < 0 || i >= c.limit {
		return token{}
	}
	return c.tokens[i]
}

func (c *cursor) peek(ahead int) token { return c.token(c.i + ahead) }

func (c *cursor) next() token {
	t := c.peek(0)
	c.i = min(c.i+1, c.limit)
	return t
}

// text returns a word or a symbol, and "" for any other token.
func (c *cursor) text(i int) string {
	if i < 0 || i >= c.limit || c.tokens[i].kind == quoted {
		return ""
	}
	return c.tokens[i].text
}

func (c *cursor) at(text string) bool { return c.text(c.i) == text }

func (c *cursor) atAny(list string) bool { return lexical.Among(c.text(c.i), list) }

func (c *cursor) accept(text string) bool {
	if !c.at(text) {
		return false
	}
	c.i++
	return true
}

func (c *cursor) acceptAny(list string) bool { return c.atAny(list) && c.accept(c.text(c.i)) }

// end returns the offset after the last token that was taken.
func (c *cursor) end() int32 {
	if c.i == 0 {
		return 0
	}
	return c.tokens[c.i-1].end
}

// touches reports whether no space comes before a token.
func (c *cursor) touches(i int) bool {
	return i > 0 && i < c.limit && c.tokens[i-1].end == c.tokens[i].pos
}

// past returns the index after a token, or after all that it encloses.
func (c *cursor) past(i int) int { return min(max(c.token(i).closer, i)+1, c.limit) }

func (c *cursor) isName(i int) bool {
	return c.token(i).kind == word && !lexical.Among(c.text(i), reserved)
}

func (c *cursor) startsExpression(i int) bool {
	if t := c.token(i); t.kind != symbol {
		return t.kind != nothing
	}
	return lexical.Among(c.text(i), "( [ { < - ! ~ ++ -- # .")
}

// maxTypeDepth bounds how far type arguments are looked into, since a chain of
// comparisons looks like them.
const maxTypeDepth = 24

// pastType returns the index after the type that starts at i, or i if none does.
func (c *cursor) pastType(i, depth int) int {
	start := i
	switch {
	case c.startsFunctionType(i):
	case c.text(i) == "(":
		i = c.past(i)
	case c.text(i) == "void":
		i++
	case c.isName(i):
		i++
		if c.text(i) == "." && c.isName(i+1) {
			i += 2
		}
		i = c.pastAngles(i, depth)
	default:
		return start
	}
	for {
		if c.text(i) == "?" {
			i++
		}
		if !c.startsFunctionType(i) {
			return i
		}
		i = c.past(c.pastAngles(i+1, depth))
	}
}

func (c *cursor) startsFunctionType(i int) bool {
	return c.text(i) == "Function" && lexical.Among(c.text(i+1), "( <")
}

// pastAngles returns the index after the type arguments or type parameters that
// start at i, or i if none do.
func (c *cursor) pastAngles(i, depth int) int {
	if c.text(i) != "<" || depth > maxTypeDepth {
		return i
	}
	for j := i; ; {
		for j++; c.text(j) == "@"; {
			j += 2
			if c.text(j) == "(" {
				j = c.past(j)
			}
		}
		end := c.pastType(j, depth+1)
		if c.text(end) == "extends" {
			end = c.pastType(end+1, depth+1)
		}
		switch {
		case end > j && c.text(end) == ">":
			return end + 1
		case end == j || c.text(end) != ",":
			return i
		}
		j = end
	}
}

// startsFunction reports whether parameters start at i, and a body follows them.
func (c *cursor) startsFunction(i int) bool {
	i = c.pastAngles(i, 0)
	return c.text(i) == "(" && lexical.Among(c.text(c.past(i)), "{ => async sync")
}

// declaredName returns the index of the name if a type and a name start here, else zero.
func (c *cursor) declaredName() int {
	if i := c.pastType(c.i, 0); i > c.i && c.isName(i) {
		return i
	}
	return 0
}
