package phrase

import (
	"slices"

	"example.com/codegraph/internal/graph"
)

// Binding returns the place that gave its value to the name that the expression
// ends in: a declaration, an assignment or a parameter.
func (e Expr) Binding() Expr {
	s := e.Symbol()
	switch {
	case e.Name() == "":
	case s != nil && !s.External() && s.Kind != graph.KindFile:
		return e.File.reader.NameOf(s)
	case e.Receiver().Empty():
		return e.Last().local(e.Name())
	}
	return Expr{}
}

// local finds the nearest binding of a name that is in scope at e.
func (e Expr) local(name string) Expr {
	const farthest = 2000 // uses of the name; keeps a huge file from taking quadratic time
	places := e.File.places(name)
	n, _ := slices.BinarySearch(places, e.from)
	for _, i := range slices.Backward(places[max(n-farthest, 0):n]) {
		at := e.File.one(i)
		if at.Previous().Is(".") {
			continue
		}
		var scope Expr
		if list, _ := at.Parameter(); !list.Empty() {
			scope = list.body()
		} else if value := at.Assigned(); value.Empty() || value.holds(e) || at.Around().Is(")") && at.Declares() == nil {
			continue
		} else if at.Declares() != nil && at.Around().Is(")") { // in Go's const (…)
			return at
		} else {
			scope = at.Around()
		}
		if within := at.Within(); (scope.Empty() || scope.holds(e)) && (!within.Kind.Callable() || within.EndLine >= e.last().line) {
			return at
		}
	}
	return Expr{}
}

func (e Expr) holds(inner Expr) bool { return e.from <= inner.from && inner.to <= e.to }

// Assigned returns the value in "name = value" or "name: Type = value".
func (e Expr) Assigned() Expr {
	if e.Is("default") { // export default value
		return e.Following()
	}
	next := e.Next()
	if next.Is(":") || e.Declares() != nil && next.Name() != "" {
		for i := next.from; !e.File.one(i).Empty() && e.File.tokens[i].line == e.last().line; i = e.File.step(i) {
			if next = e.File.one(i); next.Is("=", ",", ";") {
				break
			}
		}
	}
	if next.Is("=", ":=") {
		return next.Following()
	}
	return Expr{}
}

// Value is [Expr.Assigned], and for a symbol also its first assignment elsewhere.
func (e Expr) Value() Expr {
	value, s := e.Assigned(), e.Declares()
	if !value.Empty() || s == nil {
		return value
	}
	for write := range e.File.reader.Uses(s.Key, graph.UseWrite) {
		if write.Next().Is("=", ":") {
			return write.Next().Following()
		}
	}
	return Expr{}
}

// Parameter returns the list in which the name is a parameter, and its place there.
func (e Expr) Parameter() (list Expr, index int) {
	if e.Name() != "" && e.Next().Is("=>") {
		return e, 0
	}
	list = e.Around()
	if !list.Is(")") || !e.Previous().Is("(", ",") {
		return Expr{}, 0
	}
	before := list.Previous()
	typedArrow := list.Next().Is(":") && before.Is("=", "async")
	if !typedArrow && !list.Next().Is("=>") && !before.Is("func", "function") && !before.Previous().Is("function") && before.Declares() == nil {
		return Expr{}, 0
	}
	return list, slices.IndexFunc(list.Items(), func(item Expr) bool { return item.holds(e) })
}

// body returns all that follows a list of parameters in its function, or nothing
// where indentation decides that.
func (e Expr) body() Expr {
	if e.File.Language == "python" {
		return Expr{}
	}
	return e.Following()
}

// Function returns the symbol that a list of parameters belongs to, or nil for a literal.
func (e Expr) Function() *graph.Symbol {
	before := e.Previous()
	for before.Declares() == nil && before.Is("=", "async", "function") {
		before = before.Previous()
	}
	return before.Declares()
}

// Results returns what a function's return statements give.
func (r *Reader) Results(s *graph.Symbol) (results []Expr) {
	f := r.Read(s.File)
	for _, i := range f.places("return") {
		if line := f.tokens[i].line; s.StartLine <= line && line <= s.EndLine {
			results = append(results, f.one(i).Following())
		}
	}
	return results
}

// Required returns the file that the expression names, or loads with require.
func (e Expr) Required() *File {
	if s := e.Symbol(); s != nil && s.Kind == graph.KindFile {
		return e.File.reader.Read(s.File)
	}
	if c, ok := e.Call(); ok && c.Is("require") {
		line, _ := c.Position()
		for _, o := range e.File.Occurrences {
			if s := e.File.reader.Symbol(o.Symbol); o.Line == line && o.Use == graph.UseImport && s.Kind == graph.KindFile {
				return e.File.reader.Read(s.File)
			}
		}
	}
	return nil
}

// Exported returns what a JavaScript module exports as a whole.
func (f *File) Exported() Expr {
	for _, i := range slices.Concat(f.places("exports"), f.places("default")) {
		if e := f.one(i); e.Receiver().Is("module") && e.Next().Is("=") || e.Previous().Is("export") {
			return e.Assigned()
		}
	}
	return Expr{}
}
