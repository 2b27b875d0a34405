package syntax

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/language/spelling"
)

// A Word is a word of code that is neither a site nor the name of a declaration,
// or else a shorthand.
type Word struct {
	Pos, End int32
	Role     Role
}

// A Role says what the parser knows of a word.
type Role uint8

// The roles of a word.
const (
	Loose     Role = iota // nothing
	Reserved              // a keyword, a label or the like, which names no symbol
	Keyed                 // a member of a literal or of a type without a name
	Shorthand             // both a key and a value, as in {name}; it may be a site too
	Variable              // it declares a parameter or a local variable
)

// A variable is a name that is bound inside a declaration, and is no symbol.
type variable struct {
	in   DeclID
	name string
}

// Passage records a comment, a string or markup. Sites may lie inside it, but no other passage.
func (b *Builder) Passage(kind spelling.PassageKind, start, end int32) {
	b.Passages = append(b.Passages, spelling.Passage{Start: start, End: end, Kind: kind})
}

// Role records what the word at an offset is.
func (b *Builder) Role(pos int32, role Role) { b.roles[pos] = role }

// Gap records the text between two tokens, for a lexer that leaves out only comments.
func (b *Builder) Gap(start, end int32) {
	if start < end && strings.TrimSpace(b.Text[start:end]) != "" {
		b.Passage(spelling.Comment, start, end)
	}
}

// ForgetWords drops the passages and roles, so that the text can be parsed again.
func (b *Builder) ForgetWords() { b.Passages, b.roles = nil, make([]Role, len(b.roles)) }

// findWords fills [File.Words] with all that the parser left unexplained.
func (b *Builder) findWords() {
	slices.SortFunc(b.Passages, func(p, q spelling.Passage) int { return cmp.Compare(p.Start, q.Start) })
	taken := make([]bool, len(b.text)+1)
	for i := range b.Exprs {
		if e := &b.Exprs[i]; e.IsSite() {
			for at := e.Pos; at < e.End; at++ {
				taken[at] = true
			}
		}
	}
	for _, d := range b.Decls[1:] {
		signs := len(b.Text[d.Pos:]) - len(strings.TrimLeft(b.Text[d.Pos:], "#$@~`"))
		taken[int(d.Pos)+signs] = true
	}
	at, size := 0, int32(len(b.text))
	for _, p := range append(slices.Clip(b.Passages), spelling.Passage{Start: size, End: size}) {
		for start, end := range spelling.Words(b.Text, at, int(p.Start)) {
			if role := b.roles[start]; role == Shorthand || role != Reserved && !taken[start] && b.Text[start] > '9' {
				b.Words = append(b.Words, Word{int32(start), int32(end), role})
			}
		}
		at = max(at, int(p.End))
	}
	b.findVariables()
}

// noteVariable marks the word that declares a variable, or counts it if the language does not say where that is.
func (b *Builder) noteVariable(name string, binding *Binding) {
	bare := strings.TrimLeft(name, "$")
	for _, at := range []int32{binding.Pos, binding.From} {
		if at > 0 && int(at) < len(b.Text) && strings.HasPrefix(b.Text[at:], name) {
			at += int32(len(name) - len(bare))
			if b.roles[at] == Loose {
				b.Role(at, Variable)
			}
			return
		}
	}
	b.variables[variable{b.decl, bare}]++
}

// findVariables tells by counting which loose words declare variables: if a function
// binds a name as often as it has loose words that spell it, each is a declaration.
func (b *Builder) findVariables() {
	inside := b.Innermost(func(DeclID) bool { return true })
	keys, spelled := make([]variable, len(b.Words)), map[variable]int{}
	for i, w := range b.Words {
		keys[i] = variable{inside(w.Pos), b.Text[w.Pos:w.End]}
		if w.Role == Loose {
			spelled[keys[i]]++
		}
	}
	for i := range b.Words {
		if w := &b.Words[i]; w.Role == Loose && spelled[keys[i]] <= b.variables[keys[i]] {
			w.Role = Variable
		}
	}
}

// Innermost returns a function that gives the declaration around each of some rising offsets, of those that count.
// With a class at 0-90 and its method at 10-40, offset 20 opens both and gives the
// method; offset 50 closes the method and gives the class; offset 95 gives the file.
func (f *File) Innermost(counts func(DeclID) bool) func(int32) DeclID {
	waiting := make([]DeclID, 0, len(f.Decls))
	for id := 1; id < len(f.Decls); id++ {
		if !f.Decls[id].Implied && counts(DeclID(id)) {
			waiting = append(waiting, DeclID(id))
		}
	}
	slices.SortStableFunc(waiting, func(x, y DeclID) int {
		return cmp.Or(cmp.Compare(f.Decls[x].Start, f.Decls[y].Start), cmp.Compare(f.Decls[y].End, f.Decls[x].End))
	})
	open := []DeclID{0}
	return func(offset int32) DeclID {
		for len(waiting) > 0 && f.Decls[waiting[0]].Start <= offset {
			open, waiting = append(open, waiting[0]), waiting[1:]
		}
		for len(open) > 1 && f.Decls[open[len(open)-1]].End <= offset {
			open = open[:len(open)-1]
		}
		return open[len(open)-1]
	}
}
