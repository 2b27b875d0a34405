package apidiff

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
)

// An Edit is a file that is not as the graph has it.
type Edit struct {
	Indexed *graph.File    // nil if the graph lacks it
	File    *graph.File    // nil if it is gone
	Lines   *linediff.Diff // from the indexed text to its own
}

// place returns where an indexed declaration stands. With no edit, it has not moved.
func (e *Edit) place(at graph.Span) (graph.Span, bool) {
	if e == nil {
		return at, true
	}
	return e.Lines.Declaration(at)
}

// With returns the version that some edits make of this one. No parser has seen them, so their declarations
// are found by indents and first words, and have keys below zero. The others keep the graph's keys.
func (v *Version) With(edits []Edit) *Version {
	next := *v
	next.files, next.symbols = maps.Clone(v.files), maps.Clone(v.symbols)
	next.headers, next.written = map[*graph.Symbol][]*header.Header{}, map[graph.Key][]*graph.Symbol{}
	next.primaries = nil
	ed := &editor{Version: &next, indexed: v, types: map[string][]*graph.Symbol{}, owners: map[*graph.Symbol]string{}, embedded: map[*graph.Symbol][]string{}}
	for i := range edits {
		ed.apply(&edits[i])
	}
	ed.link()
	next.groupMembers()
	if v.exports != nil {
		next.exports = maps.Clone(v.exports)
		ed.editExports()
	}
	return &next
}

type editor struct {
	*Version
	indexed  *Version
	edited   []*file
	touched  []*graph.Symbol                 // those of the edited files, each after its owner
	guessed  []*graph.Symbol                 // those of them that the graph lacks
	types    map[string][]*graph.Symbol      // by name
	owners   map[*graph.Symbol]string        // the name of the type of a method that is declared apart from it
	embedded map[*graph.Symbol][]string      // the names that stand alone on new lines of a type
	tops     map[header.Pass][]*graph.Symbol // what a statement can pass on; on first use
	lastKey  graph.Key

	firstOfFile int // the place in touched where those of the file at hand begin
}

func (ed *editor) newKey() graph.Key {
	ed.lastKey--
	return ed.lastKey
}

func (ed *editor) apply(e *Edit) {
	var indexed []*graph.Symbol
	if e.Indexed != nil && ed.files[e.Indexed.Key] != nil {
		symbols, err := ed.db.SymbolsIn(e.Indexed.Key)
		ed.check(err)
		for _, s := range symbols {
			indexed = append(indexed, ed.symbols[s.Key])
			delete(ed.symbols, s.Key)
		}
		delete(ed.files, e.Indexed.Key)
	}
	f := ed.fileOf(e, indexed != nil)
	if f == nil {
		return
	}
	ed.files[f.Key], ed.edited, ed.firstOfFile = f, append(ed.edited, f), len(ed.touched)
	ed.symbols[f.Symbol] = &graph.Symbol{Key: f.Symbol, File: f.Key, Path: f.Path, Kind: graph.KindFile}
	declaredOn := map[int32]*graph.Symbol{}
	for _, s := range indexed {
		at, ok := e.place(s.Span)
		if !ok || s.Kind == graph.KindFile || IsPrimary(f.Lang(), s) {
			continue
		}
		moved := *s
		moved.Path, moved.Span = f.Path, at
		moved.StartLine = withMarks(f.text, at.StartLine)
		if now := f.text.Header(at.Line); now != e.Lines.Old.Header(s.Line) {
			moved.Signature = now
			name, kind, _ := header.Declared(f.Lang(), now, false)
			if was, _, _ := header.Declared(f.Lang(), e.Lines.Old.Header(s.Line), false); was == s.Name && name != s.Name {
				continue // the line only uses the name now
			}
			if s.Kind.IsType() && graph.Kind(kind).IsType() && !f.Lang().Overloads {
				moved.Kind = graph.Kind(kind)
			}
		}
		ed.symbols[s.Key], ed.touched, declaredOn[at.Line] = &moved, append(ed.touched, &moved), cmp.Or(declaredOn[at.Line], &moved)
	}
	ed.guess(f, declaredOn)
}

// fileOf returns the edited file, or nil if it is gone or is no product code.
func (ed *editor) fileOf(e *Edit, isIndexed bool) *file {
	if e.File == nil {
		return nil
	}
	l := language.OfPath(e.File.Path)
	f := graph.File{Key: graph.FileKey(ed.newKey()), Symbol: ed.newKey(), Language: l.Name}
	if isIndexed {
		f = *e.Indexed
	}
	if f.Path != e.File.Path || l.Headers.Notation != 0 && l.Overloads {
		f.Path, f.Package = e.File.Path, ed.packageOf(e.File.Path, l, e.Lines.New)
		if l.IsTestFile(f.Path) {
			return nil
		}
	}
	if !isProduct(&f) {
		return nil
	}
	return &file{File: &f, text: e.Lines.New, edit: e}
}

// packageOf names the package or module of a file that may be new. Where only its path would tell, it has a name that no other has.
func (ed *editor) packageOf(name string, l *language.Language, text *lines.Text) string {
	for line := range bytes.Lines(text.Bytes) {
		if rest, ok := bytes.CutPrefix(line, []byte("package ")); ok && !l.FolderIsPackage {
			named, _, _ := strings.Cut(strings.ReplaceAll(string(rest), "//", ";"), ";")
			return strings.TrimSpace(named)
		}
	}
	for _, f := range ed.indexed.files {
		if f.Language != l.Name || path.Dir(f.Path) != path.Dir(name) || l.Overloads {
			continue
		}
		if l.FolderIsPackage {
			return f.Package
		}
		if parent, ok := strings.CutSuffix(f.Package, stem(f.Path)); ok && !lexical.Among(stem(f.Path), l.PackageFiles) {
			return parent + stem(name)
		}
	}
	f := &file{File: &graph.File{Path: name, Language: l.Name}}
	for _, p := range ed.provided(f) {
		if l.FolderIsPackage && p.Root == ed.rootOf(f) {
			return path.Join(p.Name, strings.TrimPrefix(path.Dir(name), p.Root+"/"))
		}
	}
	if l.Overloads {
		return ""
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// link ties the edited symbols to the types that they name, and works out their flags.
func (ed *editor) link() {
	for _, s := range ed.symbols {
		if s.Kind.IsType() {
			ed.types[s.Name] = append(ed.types[s.Name], s)
		}
	}
	for key, s := range ed.symbols {
		owner := ed.owners[s]
		if gone := ed.indexed.symbols[s.Parent]; gone != nil && ed.symbols[s.Parent] == nil { // its type may have moved
			owner = gone.Name
		}
		if owner == "" || s.Kind == graph.KindFile {
			continue
		}
		if found := ed.typeNamed(owner, s); found != nil {
			if key > 0 && ed.files[s.File].edit == nil {
				s = new(*s)
			}
			s.Parent, ed.symbols[key] = found.Key, s
		}
	}
	for _, s := range ed.touched {
		ed.setFlags(s)
		if !s.Kind.IsType() {
			continue
		}
		for _, name := range slices.Concat(ed.embedded[s], ed.header(s).Bases) {
			if base := ed.typeNamed(name, s); base != nil && base != s && (!ed.header(s).Alias || ed.header(s).Renames(name)) {
				ed.written[s.Key] = append(ed.written[s.Key], base)
			}
		}
	}
}

// typeNamed returns the type that a name means near a symbol: the only one, or that of its package.
func (ed *editor) typeNamed(name string, near *graph.Symbol) *graph.Symbol {
	home := ed.files[near.File]
	found := where(ed.types[name], func(s *graph.Symbol) bool { return ed.files[s.File].Lang().Family == home.Lang().Family })
	if len(found) > 1 || home.Lang().FolderIsPackage {
		found = where(found, func(s *graph.Symbol) bool { return ed.files[s.File].Package == home.Package })
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// setFlags says from its header whether a symbol is exported or abstract. The graph knows better, so a symbol of its own
// changes only where that reading does.
func (ed *editor) setFlags(s *graph.Symbol) {
	now, indexed := ed.flagsOf(s), ed.indexed.symbols[s.Key]
	if indexed == nil {
		s.Flags = now
		if (s.Kind == graph.KindVariable || s.Kind == graph.KindConstant && !ed.files[s.File].Lang().Headers.ClosedData) && ed.header(s).Callable {
			s.Kind = graph.KindFunction
		}
	} else {
		changed := now ^ ed.indexed.flagsOf(indexed)
		s.Flags = s.Flags&^changed | now&changed
		if s.Kind == graph.KindProperty && isAccessor(ed.indexed.header(indexed)) && !isAccessor(ed.header(s)) && strings.Contains(s.Signature, s.Name+"(") {
			s.Kind = graph.KindMethod
			delete(ed.headers, s)
		}
	}
	if s.Kind == graph.KindMethod && isAccessor(ed.header(s)) && (indexed == nil || !isAccessor(ed.indexed.header(indexed))) {
		s.Kind = graph.KindProperty
		delete(ed.headers, s)
	}
}

func isAccessor(h *header.Header) bool {
	return h.Has("get set") || h.IsMarked("property cached_property")
}

func (v *Version) flagsOf(s *graph.Symbol) (flags graph.SymbolFlags) {
	h, owner, l := v.header(s), v.symbols[s.Parent], v.files[s.File].Lang()
	isComponent := owner != nil && owner.Line == s.Line && owner.Kind.IsType() && v.header(owner).Has("record")
	if isComponent || h.Exported(v.ownersHeader(s)) {
		flags |= graph.Exported
	}
	isShape := owner != nil && (owner.Kind == graph.KindInterface || owner.Kind == graph.KindType && l.ByShape)
	isOwed := isShape && !h.HasBody && !h.HasValue && (s.Kind.Callable() || l.ByShape)
	if !s.Kind.IsType() && (isOwed || h.Has("abstract") || h.IsMarked("abstractmethod")) {
		flags |= graph.Abstract
	}
	return flags
}
