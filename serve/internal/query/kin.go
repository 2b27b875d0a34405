package query

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// A Kin is the symbols that must keep one name and one signature.
type Kin struct {
	Members Target          // those of the repository, the target's first
	Above   []*graph.Symbol // the members of dependencies that they implement
	Below   []*graph.Symbol // the members of dependencies that implement them
}

// KinOf follows overriding in both directions, and so reaches sibling
// implementations. It stops at dependencies, which cannot be changed.
func (v *View) KinOf(t Target) Kin {
	k, seen := Kin{Members: slices.Clone(t)}, map[graph.Key]bool{}
	for _, s := range t {
		seen[s.Key] = true
	}
	add := func(r graph.Relation, key graph.Key, outside *[]*graph.Symbol) {
		if r.Kind != graph.Overrides || seen[key] {
			return
		}
		seen[key] = true
		if s := v.Symbol(key); s.External() {
			*outside = append(*outside, s)
		} else {
			k.Members = append(k.Members, s)
		}
	}
	for i := 0; i < len(k.Members); i++ {
		if s := k.Members[i]; s.Kind != graph.KindConstructor {
			for _, r := range v.Above(s.Key) {
				add(r, r.To, &k.Above)
			}
			for _, r := range v.Below(s.Key) {
				add(r, r.From, &k.Below)
			}
		}
	}
	return k
}

// Constructors returns those that calling a target's types runs, inherited ones too.
func (v *View) Constructors(t Target) (constructors Target) {
	for _, s := range t {
		for _, r := range v.Below(s.Key) {
			if c := v.Symbol(r.From); r.Kind == graph.Constructs && !c.External() {
				constructors = append(constructors, c)
			}
		}
	}
	return constructors
}

// DeclarationRows returns a row for each declaration of some symbols, in the order of [Sort].
func (v *View) DeclarationRows(symbols []*graph.Symbol) (rows []Row) {
	for _, s := range symbols {
		for _, d := range v.Declarations(s) {
			rows = append(rows, v.DeclarationRow(d))
		}
	}
	Sort(rows)
	return rows
}

// HeaderRows is [View.DeclarationRows], presented, with each row ending where its parameters do.
func (v *View) HeaderRows(symbols []*graph.Symbol) []Row {
	rows := v.Present(v.DeclarationRows(symbols))
	for i := range rows {
		r := &rows[i]
		source, last := v.Text(r.File).Range(r.Line, r.To), r.Line
		inProse, open := dialectOf(r.File).inProse(source), 0
		for at, c := range source {
			if c == '\n' && open <= 0 {
				break
			}
			switch {
			case c == '\n':
				last++
			case c == '(' && !inProse(at):
				open++
			case c == ')' && !inProse(at):
				open--
			}
		}
		r.From, r.To = r.Line, last
	}
	return rows
}

// usesOf returns the occurrences of many symbols, without mentions.
func (v *View) usesOf(symbols []*graph.Symbol) []graph.Occurrence {
	keys := make([]graph.Key, len(symbols))
	for i, s := range symbols {
		keys[i] = s.Key
	}
	postings, err := v.DB.OccurrencesOfEach(keys)
	v.Check(err)
	return slices.DeleteFunc(slices.Concat(postings...), func(o graph.Occurrence) bool { return o.Use == graph.UseMention })
}

// spelled returns the symbols of exactly this name, apart from files and tests' titles.
func (v *View) spelled(name string) []*graph.Symbol {
	return where(v.keep(v.DB.SymbolsNamed(name)), func(s *graph.Symbol) bool {
		return s.Name == name && s.Kind != graph.KindFile && s.Kind != graph.KindTest
	})
}

// IsMember reports whether a symbol belongs to a type.
func (v *View) IsMember(s *graph.Symbol) bool {
	return s.Kind == graph.KindMethod || s.Kind == graph.KindField || s.Kind == graph.KindProperty || v.Symbol(s.Parent).Kind.IsType()
}

// OnePerLine keeps the first of the sorted rows on each line.
func OnePerLine(rows []Row) []Row {
	return slices.CompactFunc(rows, func(a, b Row) bool { return a.File.Path == b.File.Path && a.Line == b.Line })
}

// AsWritten returns a symbol as code outside its package writes it: "sse.Event".
func AsWritten(s *graph.Symbol) string {
	if !s.External() {
		return cmp.Or(s.Qualified, s.Path)
	}
	pkg := withoutVersion(dots(strings.TrimPrefix(s.Path, graph.ExternalPrefix)))
	return strings.TrimSuffix(pkg[strings.LastIndexByte(pkg, '.')+1:]+"."+s.Qualified, ".")
}
