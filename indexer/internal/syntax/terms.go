package syntax

// A Term is a stretch of code that holds values or is one. With the sites, which
// say what is called and on what, terms tell what a call is given:
//
//	app.get(base + "/x", { auth: true })
//	       ( ·························· )   Arguments
//	        base + "/x"                     Sum of a Plain and a String
//	                     { auth: true }     List of one Pair, whose value is Plain
//
// Terms nest by their spans. Of two with one span, the earlier is the outer.
type Term struct {
	Kind       TermKind
	Start, End int32
}

// A TermKind says how a term is made of those directly inside it, its parts.
type TermKind uint8

// The kinds of term. The first three are recorded only as parts of another.
// From Wrapper to Result, all that a term holds is a part.
const (
	Plain      TermKind = iota // the name or the call that it ends in, if any
	Computed                   // the result of an operator or a condition
	Wrapper                    // its first part, as in parentheses or before a cast
	String                     // with its quotes; each part is an interpolation, with its braces
	Sum                        // its parts, joined
	Format                     // its first part, with values in place of %s and the like
	Items                      // a list, a tuple or an object
	Arguments                  // of the call, annotation or subscript whose name is before it
	Parameters                 // of a function, each of them a part
	Result                     // a return statement
	Pair                       // a name and then its value, the last part: an assignment, a member or a named argument
	Function                   // a literal
	Block                      // statements in braces
	Annotation                 // also a decorator or an attribute
)

// AddTerm records a term.
func (b *Builder) AddTerm(kind TermKind, start, end int32) {
	if start < end {
		b.Terms = append(b.Terms, Term{kind, start, end})
	}
}

// Branch records that the code at an offset adds a path through its function.
func (b *Builder) Branch(pos int32) { b.Branches = append(b.Branches, pos) }
