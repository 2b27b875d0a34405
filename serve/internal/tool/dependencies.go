package tool

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var dependenciesTool = &Tool{
	Name:    "dependencies",
	Summary: "What a file, a folder or the repository depends on, outside packages too, and what depends on it.",
	Details: "It counts uses of symbols, not only imports, so it sees within a package and through re-exports. " +
		"For a file the rows are files, and for a folder they are folders. For the repository they are the ties between its folders, without tests. " +
		"For an outside package, such as `ext:net/http`, they are the files that use it. " +
		"In JSON, `direction` is `out` or `in`, `uses` is the count (0 for an import alone), and `test` says that only tests have the tie.",
	Handler: handle(dependencies),
}

type dependenciesArgs struct {
	Target    string `arg:"optional" help:"A file, a folder or ext:PACKAGE (default: the repository)."`
	Direction string `help:"Only what it depends on (out), or only what depends on it (in)." enum:"out,in"`
}

// A tie is all that links the subject to one file, folder or package.
type tie struct {
	group      tieGroup
	from, name string // from is set for a tie between two folders of the subject
	uses       int32
	product    bool // not only tests have it
	confidence graph.Confidence
}

type tieGroup int

const (
	tieOut tieGroup = iota
	tieIn
	tieExternal
)

// A subject is what the dependencies are asked of: one of a file, a folder and a package.
type subject struct {
	file        graph.FileKey
	folder, pkg string
}

func (s subject) holds(f *graph.File) bool {
	return f.Key == s.file || s.folder != "" && query.Under(f.Path, s.folder)
}

// name is what a file outside the subject counts for.
func (s subject) name(f *graph.File) string {
	if s.folder != "" {
		return path.Dir(f.Path) + "/"
	}
	return f.Path
}

func dependencies(c *Call, args *dependenciesArgs) (*render.Reply, error) {
	s, title, err := resolveSubject(c, strings.TrimSpace(args.Target))
	if err != nil {
		return nil, err
	}
	ties := slices.DeleteFunc(tiesOf(c, s), func(t *tie) bool { return args.Direction != "" && args.Direction != t.direction() })
	var counts [tieExternal + 1]int
	for _, t := range ties {
		counts[t.group]++
	}
	headings, table := [...]string{"depends on", "used by", "outside packages"}, new(render.Table)
	if s.folder == "." {
		headings[tieOut] = "ties between folders"
	}
	var totals []string
	for group, heading := range headings {
		if counts[group] > 0 {
			totals = append(totals, fmt.Sprintf("%s %d", heading, counts[group]))
		}
	}
	for _, t := range ties {
		table.Rows = append(table.Rows, t.record(headings[t.group]+":"))
	}
	head := fmt.Sprintf("%s: %s", title, cmp.Or(list(totals), "no dependencies"))
	if len(ties) > 0 {
		head += "; each with its number of uses"
	}
	return &render.Reply{Lines: []string{head}, Table: table, Notes: coverageNote(c)}, nil
}

func resolveSubject(c *Call, text string) (s subject, title string, err error) {
	s.folder = c.Folder(cmp.Or(text, "."))
	if s.folder != "" {
		return s, s.folder + "/", nil
	}
	t, err := c.Resolve(text)
	if err == nil && !t[0].External() {
		return subject{file: t[0].File}, t[0].Path, nil
	}
	s.pkg = graph.ExternalPrefix + strings.TrimPrefix(text, graph.ExternalPrefix)
	if held, failure := c.DB.SymbolsOutside(s.pkg); c.Check(failure) && len(held) > 0 {
		return s, s.pkg, nil
	}
	if err != nil {
		return s, "", err
	}
	return subject{pkg: t[0].Path}, t[0].Path, nil
}

// tiesOf returns ties by group, those of product code first, then the strongest.
func tiesOf(c *Call, s subject) []*tie {
	ties := map[tie]*tie{}
	isGone := func(f *graph.File) bool {
		change := c.Changes().Of(f)
		return change != nil && change.Is == nil
	}
	c.Files() // one read for all
	for _, d := range c.Dependencies() {
		key, ok := s.tieFor(c, d)
		if !ok || isGone(c.File(d.From)) || d.To != 0 && isGone(c.File(d.To)) {
			continue
		}
		t := ties[key]
		if t == nil {
			t = &tie{group: key.group, from: key.from, name: key.name, confidence: d.Confidence}
			ties[key] = t
		}
		t.uses, t.confidence = t.uses+d.Uses, min(t.confidence, d.Confidence)
		t.product = t.product || c.File(d.From).Flags&graph.TestFile == 0
	}
	return slices.SortedFunc(maps.Values(ties), func(a, b *tie) int {
		if a.group == b.group && a.product != b.product {
			return map[bool]int{true: -1, false: 1}[a.product]
		}
		return cmp.Or(int(a.group-b.group), int(b.uses-a.uses), cmp.Compare(a.from, b.from), cmp.Compare(a.name, b.name))
	})
}

// tieFor returns the tie that a dependency counts for, if any.
func (s subject) tieFor(c *Call, d graph.Dependency) (tie, bool) {
	from := c.File(d.From)
	if d.To == 0 {
		if pkg := c.Symbol(d.Package).Path; s.pkg == "" {
			return tie{group: tieExternal, name: pkg}, s.holds(from)
		} else if pkg != s.pkg {
			return tie{}, false
		}
		return tie{group: tieIn, name: from.Path}, true
	}
	switch to := c.File(d.To); {
	case s.folder == ".":
		t := tie{group: tieOut, from: s.name(from), name: s.name(to)}
		return t, t.from != t.name && from.Flags&graph.TestFile == 0
	case s.holds(from):
		return tie{group: tieOut, name: s.name(to)}, !s.holds(to)
	default:
		return tie{group: tieIn, name: s.name(from)}, s.holds(to)
	}
}

func (t *tie) direction() string {
	if t.group == tieIn {
		return "in"
	}
	return "out"
}

func (t *tie) record(heading string) render.Record {
	kind, file, text := "file", t.name, fmt.Sprintf("%s %d", t.name, t.uses)
	if t.group == tieExternal {
		kind, file, text = "package", "", strings.TrimPrefix(text, graph.ExternalPrefix)
	} else if strings.HasSuffix(t.name, "/") {
		kind = "folder"
	}
	fields := []query.Field{
		{Name: "id", Value: t.name}, {Name: "name", Value: path.Base(strings.TrimPrefix(t.name, graph.ExternalPrefix))},
		{Name: "kind", Value: kind}, {Name: "file", Value: file}, {Name: "confidence", Value: t.confidence.String()},
		{Name: "direction", Value: t.direction()}, {Name: "uses", Value: t.uses}, {Name: "test", Value: !t.product},
	}
	if t.from != "" {
		text, fields = t.from+" → "+text, append(fields, query.Field{Name: "from", Value: t.from})
	}
	if !t.product {
		text += " [test]"
	}
	if t.confidence != graph.Precise {
		text += " [" + t.confidence.String() + "]"
	}
	return render.Record{Group: heading, Text: "  " + text, Fields: fields}
}

// coverageNote says what an answer drawn from all of the graph may lack.
func coverageNote(c *Call) []string {
	imprecise := 0
	for _, f := range c.Files() {
		if f.IsCode() && f.Tier != graph.TierPrecise && f.Cause != graph.Fixture {
			imprecise++
		}
	}
	switch {
	case !c.Enriched():
		return []string{"the graph has no ranks or dependencies: run cg index"}
	case imprecise > 0:
		return []string{"not precisely indexed: " + render.Count(imprecise, "file") + ", which `status` lists"}
	}
	return nil
}
