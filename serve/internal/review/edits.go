package review

import (
	"bytes"
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphdiff"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/internal/text/patch"
	"example.com/codegraph/serve/internal/query"
)

// An Edit is a file under review. The keys of its symbols are this graph's, or
// zero, and their spans are those in the edit's own two texts.
type Edit struct {
	graphdiff.File
	Indexed *graph.File // the file in this graph, if it is there
	Opaque  string      // why its lines are not known

	toOld    *linediff.Diff                // from the indexed text to the old one
	leftUses map[*graph.Symbol][]query.Row // the uses of symbols that this graph no longer has
}

// TreeEdits returns how the checkout differs from the graph.
func TreeEdits(v *query.View) (edits []Edit) {
	for _, c := range v.Changes().All() {
		e := Edit{File: graphdiff.File{Old: c.Was, New: c.Is}, Indexed: c.Was}
		switch {
		case c.Was == nil && query.IsPatch(c.Is.Path):
			continue
		case c.Opaque:
			e.Opaque = "no longer readable as text"
		case v.Stale(c), c.Is == nil && c.Was.Lines > 0 && v.Diff(c).Old.Count() == 0:
			e.Opaque = whyNoText(c.Was)
		default:
			place(v, &e, v.Diff(c))
		}
		edits = append(edits, e)
	}
	return edits
}

func whyNoText(f *graph.File) string {
	if f.Tier == graph.TierOmitted || f.Cause == graph.LockFile || f.Cause == graph.Untracked {
		return f.Cause.Reason()
	}
	return "the graph has no source"
}

// place finds the graph's symbols on both sides of a diff.
func place(v *query.View, e *Edit, d *linediff.Diff) {
	e.Lines = d
	var pairs []graphdiff.Pair
	if e.Indexed != nil {
		indexed, toNew := v.IndexedText(e.Indexed.Key), d
		if indexed.Count() == 0 {
			indexed = d.Old
		}
		e.toOld = linediff.Of(e.Indexed.Language, indexed, d.Old)
		if !bytes.Equal(indexed.Bytes, d.Old.Bytes) {
			toNew = linediff.Of(e.Indexed.Language, indexed, d.New)
		}
		for _, at := range declaredIn(v, e.Indexed.Key) {
			if p := (graphdiff.Pair{Old: movedSymbol(e.toOld, at.Symbol, at.Span), New: movedSymbol(toNew, at.Symbol, at.Span)}); p.Old != nil || p.New != nil {
				pairs = append(pairs, p)
			}
		}
	}
	e.Classify(pairs)
}

// declaredIn returns every declaration of a file.
func declaredIn(v *query.View, file graph.FileKey) (all []query.Placed) {
	for _, s := range v.SymbolsIn(file) {
		if s.Kind != graph.KindFile {
			all = append(all, query.Placed{Symbol: s, Span: s.Span})
		}
	}
	further, err := v.DB.DeclarationsIn(file)
	v.Check(err)
	for _, d := range further {
		all = append(all, query.Placed{Symbol: v.Symbol(d.Symbol), Span: d.Span})
	}
	return all
}

// movedSymbol returns a symbol as it stands in a diff's new text, or nil.
func movedSymbol(d *linediff.Diff, s *graph.Symbol, at graph.Span) *graph.Symbol {
	at, ok := d.Declaration(at)
	if !ok {
		return nil
	}
	moved := *s
	moved.Span, moved.Signature = at, d.New.Header(at.Line)
	return &moved
}

// BaseEdits returns how this graph differs from an older one.
func BaseEdits(v *query.View, base *graphdb.DB) ([]Edit, error) {
	files, err := graphdiff.Compare(base, v.DB.Local.DB)
	edits := make([]Edit, len(files))
	since := &sinceBase{View: v, base: base, files: map[graph.FileKey]*graphdiff.File{}, owners: map[graph.FileKey]query.Owners{}}
	for i, f := range files {
		if f.Old != nil {
			since.files[f.Old.Key] = &files[i]
		}
	}
	for i, f := range files {
		e := Edit{File: f, Indexed: f.New, leftUses: map[*graph.Symbol][]query.Row{}}
		if f.Lines != nil {
			e.toOld = linediff.Of(cmp.Or(f.New, f.Old).Language, f.Lines.New, f.Lines.Old)
		} else {
			e.Opaque = whyNoText(cmp.Or(f.New, f.Old))
		}
		for _, c := range f.Symbols {
			if c.How == graphdiff.Removed {
				e.leftUses[c.Old] = since.usesLeft(c.Old)
			}
			if c.Old != nil {
				c.Old.Key = 0
			}
		}
		edits[i] = e
	}
	return edits, err
}

// sinceBase is what changed from a base to this graph.
type sinceBase struct {
	*query.View
	base   *graphdb.DB
	files  map[graph.FileKey]*graphdiff.File // by the base's key
	owners map[graph.FileKey]query.Owners    // by this graph's
}

// usesLeft returns the places of this graph that used a symbol of the base, and still spell it.
func (v *sinceBase) usesLeft(s *graph.Symbol) (rows []query.Row) {
	uses, err := v.base.OccurrencesOf(s.Key)
	v.Check(err)
	for _, o := range query.Named(uses) {
		was, err := v.base.File(o.File)
		if !v.Check(err) {
			return nil
		}
		name := was.Path
		if f := v.files[o.File]; f != nil {
			name = f.Path()
			if f.Lines != nil {
				o.Line, o.Col = f.Lines.Follow(o.Line, o.Col)
			}
		}
		if file := v.FileSymbol(name); file != nil && o.Line != 0 {
			within := v.ownersIn(file).At(o.Line)
			rows = append(rows, query.Row{
				File: v.File(file.File), Line: o.Line, Col: o.Col, From: o.Line, To: o.Line,
				Symbol: within, Used: within, Use: o.Use, Confidence: graph.Inferred,
			})
		}
	}
	return rows
}

func (v *sinceBase) ownersIn(file *graph.Symbol) query.Owners {
	owners, known := v.owners[file.File]
	if !known {
		owners = query.OwnersOf(file.Key, declaredIn(v.View, file.File))
		v.owners[file.File] = owners
	}
	return owners
}

// PatchEdits returns the edits of a diff. The graph and the checkout may each be
// from before it or after.
func PatchEdits(v *query.View, files []patch.File) (edits []Edit) {
	strip := stripLevel(v, files)
	for _, f := range files {
		before, after := stripped(f.Old, strip), stripped(f.New, strip)
		if !f.Git && before != "" && after != "" { // two names for one file, as x.orig and x
			if holds(v, before) && !holds(v, after) {
				after = before
			}
			before = after
		}
		if f.Copy {
			before = ""
		}
		edits = append(edits, patchEdit(v, &f, before, after))
	}
	return edits
}

func patchEdit(v *query.View, f *patch.File, before, after string) (e Edit) {
	var texts [][]byte
	side := func(name string) *graph.File {
		if name == "" {
			return nil
		}
		if s := v.FileSymbol(name); s != nil && e.Indexed == nil {
			e.Indexed = v.File(s.File)
			texts = slices.Insert(texts, 0, v.IndexedText(s.File).Bytes)
		}
		texts = append(texts, v.Changes().Read(name).Bytes)
		language, err := v.DB.LanguageOf(path.Ext(name))
		v.Check(err)
		return &graph.File{Path: name, Language: language}
	}
	e.Old, e.New = side(before), side(after)
	texts = slices.DeleteFunc(texts, func(text []byte) bool { return len(text) == 0 })
	if e.Old == nil && e.New == nil {
		e.New = &graph.File{Path: "?"}
	}
	isKnown := len(texts) > 0
	// The diff may hold the whole text. That of `diff -N` has a name on both sides of a new file.
	if before == "" && !f.Copy || after == "" || e.Indexed != nil && e.Indexed.Lines == 0 || !isKnown && !f.Git {
		texts = slices.Insert(texts, 0, nil)
	}
	if f.Binary {
		e.Opaque = "binary"
		return e
	}
	for _, text := range texts {
		if was, is, ok := f.Sides(text); ok {
			if f.Copy {
				was = nil
			}
			place(v, &e, linediff.Of(cmp.Or(e.Indexed, e.New, e.Old).Language, lines.Of(was), lines.Of(is)))
			return e
		}
	}
	e.Opaque = "the diff fits neither the indexed text nor today's"
	if !isKnown && before != "" && after != "" {
		e.Opaque = "its text is not in the graph"
	}
	return e
}

// holds reports whether the graph or the checkout has a file.
func holds(v *query.View, name string) bool {
	c := v.Changes().At(name)
	return name != "" && (v.FileSymbol(name) != nil || c != nil && c.Is.Path == name)
}

// stripLevel returns how many folders to drop from the start of a diff's paths:
// the number that makes most of them known. From git's, that can be only "a/"
// and the way from the top of the repository to the root.
func stripLevel(v *query.View, files []patch.File) int {
	const deepest = 16
	best, most := 0, 0
	if slices.ContainsFunc(files, func(f patch.File) bool { return strings.HasPrefix(f.New, "b/") || strings.HasPrefix(f.Old, "a/") }) {
		best = 1
	}
	usual := best
	for level := range deepest {
		known := 0
		for _, f := range files {
			for _, name := range []string{f.Old, f.New} {
				rest := stripped(name, level)
				dropped := stripped(strings.TrimSuffix(name, rest), 1)
				if (!f.Git || level <= 1 || strings.HasSuffix(filepath.ToSlash(v.Root), "/"+dropped)) && holds(v, rest) {
					known++
				}
			}
		}
		if known > most || known == most && level == usual {
			best, most = level, known
		}
	}
	return best
}

func stripped(name string, level int) string {
	if name == "" {
		return ""
	}
	parts := strings.Split(name, "/")
	return path.Join(parts[min(level, len(parts)-1):]...)
}

// Written returns the new lines of the edits to files that were there before.
func Written(edits []Edit) string {
	var text strings.Builder
	for _, e := range edits {
		if e.Old == nil || e.Lines == nil {
			continue
		}
		for _, h := range e.Lines.Hunks {
			text.Write(e.Lines.New.Range(h.New, h.NewEnd-1))
			text.WriteByte('\n')
		}
	}
	return text.String()
}
