package spelling

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// Names are the symbols and files that a [Scanner] looks for.
type Names struct {
	byName  map[string]*name
	byWord  map[string][]lead
	byLower map[string][]*name     // those that code may write in any letter case
	files   map[string][]knownFile // by the last part of a path that means them
	dotted  map[string]string      // the path of each module that has a dotted name
	stems   map[string][]string    // the modules that a template can load by one word
	modules map[string]bool        // the words that can stand before a top-level name
	outside map[string]bool        // the first words of the modules that other repositories may provide
}

// A name stands for all symbols that bear it.
type name struct {
	text   string
	traits []Traits
	owners map[string]bool // the types that have it as a member
	isOwn  bool            // not only dependencies have it
}

// coversOwners reports whether each type that has the other name as a member has this one too.
func (n *name) coversOwners(other *name) bool {
	for owner := range other.owners {
		if !n.owners[owner] {
			return false
		}
	}
	return true
}

// A lead is a name that a word may stand for.
type lead struct {
	*name
	how  derivation
	skip int // the bytes of the name before its first word, as in #count
}

// A derivation says how a word is made from a name.
type derivation uint8

const (
	same     derivation = iota
	accessor            // getTitle for title
	property            // title for getTitle
	suffixed            // owner_id for owner, and title for title=
	renamed             // cost for price, after export {price as cost}
	kebab               // user-card for UserCard
	routed              // Home for HomeController
)

// NewNames returns an empty set.
func NewNames() *Names {
	return &Names{
		byName: map[string]*name{}, byWord: map[string][]lead{}, byLower: map[string][]*name{}, files: map[string][]knownFile{},
		dotted: map[string]string{}, modules: map[string]bool{}, stems: map[string][]string{}, outside: map[string]bool{},
	}
}

// Add adds a symbol that is no file. For a dependency's, home is a file that uses it.
func (n *Names) Add(s, parent *graph.Symbol, home *graph.File) {
	if s.Kind == graph.KindPackage || NameOf(s, parent) != s.Name {
		return
	}
	entry := n.byName[s.Name]
	if entry == nil {
		entry = &name{text: s.Name}
		n.byName[s.Name] = entry
		for start, end := range Words(s.Name, 0, len(s.Name)) {
			how := same
			if hasSuffix(s.Name, "=", ":") { // a setter or a selector, which code writes apart
				how = suffixed
			}
			n.addLead(s.Name[start:end], lead{entry, how, start})
			break
		}
	}
	t := TraitsOf(s, parent, home).Anywhere() // so that few are distinct
	if !slices.Contains(entry.traits, t) {
		entry.traits = append(entry.traits, t)
		n.addDerived(entry, &t)
	}
	if t.Language.Markup != 0 && !t.external {
		n.addComponentNames(entry, s)
	}
	if !t.external {
		entry.isOwn = true
		n.addRouted(entry, s, parent, t.Language.RoutedForms)
	}
	if parent.Kind.IsType() {
		if entry.owners == nil {
			entry.owners = map[string]bool{}
		}
		entry.owners[parent.Name] = true
	}
}

func (n *Names) addLead(word string, l lead) {
	if !slices.Contains(n.byWord[word], l) {
		n.byWord[word] = append(n.byWord[word], l)
	}
}

// addDerived adds the words that languages and frameworks make from a name.
func (n *Names) addDerived(entry *name, t *Traits) {
	add := func(how derivation, words ...string) {
		for _, word := range words {
			if word != "" && word != entry.text {
				n.addLead(word, lead{name: entry, how: how})
			}
		}
	}
	if t.external {
		return
	}
	text, isData := entry.text, t.kind == graph.KindField || t.kind == graph.KindProperty
	if lower := strings.ToLower(text); t.Language.AnyCaseNames && (t.kind.Callable() || t.kind.IsType()) && !slices.Contains(n.byLower[lower], entry) {
		n.byLower[lower] = append(n.byLower[lower], entry)
	}
	words := []string{text}
	if t.kind == graph.KindMethod {
		words = propertiesOf(text, t.Language.MethodForms, t.takesArguments)
		add(property, words...)
	}
	if isData && t.Language.Accessors {
		add(accessor, AccessorsOf(text)...)
	}
	for pattern := range strings.FieldsSeq(t.Language.MadeNames) {
		if isData || t.member && t.decorated {
			add(suffixed, strings.Replace(pattern, "%", text, 1))
		}
	}
	for _, word := range append(words, text) {
		if tag := kebabOf(word); strings.Contains(tag, "-") && (t.Language.KebabTags || t.Language.Accessors && t.member) {
			add(kebab, tag)
		}
	}
}

// addRouted adds the words by which a web framework finds a symbol, going by [language.Language.RoutedForms].
func (n *Names) addRouted(entry *name, s, parent *graph.Symbol, forms string) {
	for form := range strings.FieldsSeq(forms) {
		fits := s.Kind == graph.KindClass
		if owner, member, ok := strings.Cut(form, "."); ok {
			form, fits = member, s.Kind == graph.KindMethod && strings.HasSuffix(parent.Name, owner)
		}
		prefix, suffix, _ := strings.Cut(form, "%")
		rest, starts := strings.CutPrefix(s.Name, prefix)
		if word, ends := strings.CutSuffix(rest, suffix); fits && starts && ends && word != "" {
			n.addLead(word, lead{name: entry, how: routed})
		}
	}
}

// AddAlias adds another name for a symbol that was added, such as the one under which a module exports it.
func (n *Names) AddAlias(alias, name string) {
	if entry := n.byName[name]; entry != nil && alias != name {
		n.addLead(alias, lead{name: entry, how: renamed})
	}
}

func withFirst(text string, change func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(change(first)) + text[size:]
}

// propertiesOf returns the words by which code can mean a method, going by [language.Language.MethodForms].
func propertiesOf(method, forms string, takesArguments bool) (words []string) {
	for form := range strings.FieldsSeq(forms) {
		prefix, suffix, _ := strings.Cut(form, "%")
		rest, starts := strings.CutPrefix(method, prefix)
		rest, ends := strings.CutSuffix(rest, suffix)
		switch {
		case !starts || !ends || rest == "" || !unicode.IsUpper(rune(rest[0])):
		case takesArguments && (form == "get%" || form == "is%"):
		case suffix != "":
			words = append(words, strings.ReplaceAll(kebabOf(rest), "-", "_"))
		case len(rest) > 1 && unicode.IsUpper(rune(rest[1])): // getURL
			words = append(words, rest)
		default:
			words = append(words, withFirst(rest, unicode.ToLower))
		}
	}
	return words
}

func kebabOf(text string) string {
	var b strings.Builder
	for i, r := range text {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(text[i-1])) {
			b.WriteByte('-')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

// A knownFile is a file that a path can mean.
type knownFile struct {
	path   string
	script bool   // an import may leave out its extension
	view   bool   // so may the code that renders it
	whole  string // the name of its default export, if it has one
}

// AddFile adds a file, with the name of its default export or "".
func (n *Names) AddFile(f *graph.File, whole string) {
	if whole == defaultExport {
		whole = PathName(f.Path) + "::" + whole
	}
	if stem := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)); f.Lang().DottedModules && distinctive(stem) {
		n.stems[stem] = append(n.stems[stem], f.Path)
	}
	origin := OriginOf(f, "")
	file := knownFile{f.Path, f.Lang().BareImports, origin.Medium == language.Template, whole}
	for _, form := range file.forms() {
		if last := path.Base(form); !slices.Contains(n.files[last], file) {
			n.files[last] = append(n.files[last], file)
		}
	}
	if f.Lang().DottedModules && strings.Contains(f.Package, ".") {
		n.dotted[f.Package] = f.Path
	}
	n.AddModule(f)
}

// AddModule lets the words of a source file's path and package qualify a name, as in "shop.cart.total".
func (n *Names) AddModule(f *graph.File) {
	if !f.Lang().Known() {
		return
	}
	for _, text := range []string{strings.TrimSuffix(f.Path, path.Ext(f.Path)), f.Package} {
		for start, end := range Words(text, 0, len(text)) {
			n.modules[text[start:end]] = true
		}
	}
}

// forms returns the paths by which code can mean the file.
func (f knownFile) forms() []string {
	stem := strings.TrimSuffix(f.path, path.Ext(f.path))
	if f.view {
		return []string{f.path, stem}
	}
	if !f.script {
		return []string{f.path}
	}
	forms := []string{f.path, stem, stem + ".js"}
	if path.Base(stem) == "index" {
		forms = append(forms, path.Dir(stem))
	}
	return forms
}
