package query

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// A name is a target without its file, in the spelling of qualified names.
type name struct {
	dotted   string
	namesake int // zero for all
}

// spellings returns text as it stands, since a test's title may hold anything,
// and then with the notations of each language taken out.
func spellings(text string) []name {
	all := []name{{dotted: text}}
	var n int
	if i := strings.LastIndexByte(text, '~'); i > 0 {
		if number, err := strconv.Atoi(text[i+1:]); err == nil && number > 0 {
			text, n = text[:i], number
			all = append(all, name{text, n})
		}
	}
	plain := plainName(text)
	if plain != text && plain != "" {
		all = append(all, name{plain, n})
	}
	if owner, private, ok := strings.Cut(text, "#"); ok && owner != "" { // the sign may be part of the member's name
		all = append(all, name{plainName(owner + ".#" + private), n})
	}
	return all
}

// plainName spells a name with dots alone, however it was copied from code or from a stack trace.
func plainName(text string) string {
	text, _, _ = cutParameters(strings.Trim(text, "`'\""))
	text = withoutKeywords(text)
	if receiver, method, ok := cutGroup(text); ok && text[0] == '(' { // (db *DB) Save
		text = withoutTypeArguments(receiver)
		text = text[strings.LastIndexByte(text, ' ')+1:] + "." + strings.TrimLeft(method, ". ")
	}
	text = withoutTypeArguments(text)
	for _, pair := range [...][2]string{
		{"::", "."}, {"->", "."}, {".#", "\x00"}, {"#", "."}, {"\x00", ".#"}, {`\`, "."}, {"(*", ""}, {"(", ""}, {")", ""}, {".prototype.", "."}, {".<locals>.", "."},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	if module, name, ok := strings.Cut(text, ":"); ok && strings.IndexFunc(name, unicode.IsLetter) == 0 { // shop.cli:main
		text = module + "." + name
	}
	if first, rest, ok := strings.Cut(text, "."); ok && lexical.Among(first, "crate self this $this") {
		text = rest
	}
	return strings.TrimLeft(text, "./*&@")
}

// withoutKeywords takes the name from the head of a declaration or an expression: "type DB struct", "new DB", "[]DB{}".
func withoutKeywords(text string) string {
	const openers = "abstract async await class const def default enum export fn fun func function interface let new pub struct trait type var"
	first, rest, more := strings.Cut(text, " ")
	for more && lexical.Among(first, openers) {
		text = rest
		first, rest, more = strings.Cut(text, " ")
	}
	if lexical.Among(rest, "struct interface") {
		text = first
	}
	return strings.TrimSuffix(strings.TrimPrefix(text, "[]"), "{}")
}

// withoutTypeArguments turns Set[T].Add and Set<T>.add into plain names.
func withoutTypeArguments(text string) string {
	from, to := strings.IndexAny(text, "[<"), strings.LastIndexAny(text, "]>")
	if from < 1 || to < from || text[from-1] == '.' || text[to-1] == '-' {
		return text
	}
	return text[:from] + text[to+1:]
}

func (n name) admits(s *graph.Symbol) bool {
	return s.Qualified != "" && (n.namesake == 0 || n.namesake == s.Namesake)
}

// EndsWith reports whether part is whole, or its last dotted parts.
func EndsWith(whole, part string) bool {
	prefix, ok := strings.CutSuffix(whole, part)
	return ok && (prefix == "" || prefix[len(prefix)-1] == '.')
}

// inFile finds a qualified name in a file, else the end of one.
func (v *View) inFile(file graph.FileKey, text string) []*graph.Symbol {
	for _, n := range spellings(text) {
		fits := func(s *graph.Symbol) bool { return n.admits(s) && EndsWith(s.Qualified, n.dotted) }
		found := Where(v.Keep(v.DB.SymbolsEnding(file, n.dotted)), fits)
		if found == nil {
			found = Where(v.declaredIn(file), fits)
		}
		if found != nil {
			return v.meant(Prefer(found, func(s *graph.Symbol) bool { return s.Qualified == n.dotted }))
		}
	}
	return nil
}

// declaredIn returns the symbols of other files that a file declares too, as a header does.
func (v *View) declaredIn(file graph.FileKey) (symbols []*graph.Symbol) {
	further, err := v.DB.DeclarationsIn(file)
	v.Check(err)
	for _, d := range further {
		if s := v.Symbol(d.Symbol); s.File != file {
			symbols = append(symbols, s)
		}
	}
	return symbols
}

// How well a symbol fits a name, best first.
const (
	fitsWhole    = iota // its qualified name, alone or after its package; or its own name
	fitsEnd             // the end of that, or its name as a package above it exports it
	fitsExternal        // a dependency's, without the package
	fitsHeading         // a document's section
	fitsNot
)

// Named finds the symbols that fit a bare or qualified name best.
func (v *View) Named(text string) []*graph.Symbol {
	for _, n := range spellings(text) {
		local, others := v.fitting(n, v.DB.SymbolsQualified), fits{}
		// What the repository at hand declares or uses is meant, however well another's fits.
		if !slices.ContainsFunc(slices.Concat(local[:fitsExternal]...), func(s *graph.Symbol) bool { return !s.External() }) {
			others = v.fitting(n, v.DB.OthersQualified)
		}
		for fit := range fitsNot {
			if found := v.localFirst(local[fit], others[fit]); found != nil {
				return v.meant(found)
			}
		}
	}
	return nil
}

// NamedElsewhere returns the symbols of the other repositories that have a bare or qualified name.
func (v *View) NamedElsewhere(text string) []*graph.Symbol {
	byFit := v.fitting(name{dotted: plainName(text)}, v.DB.OthersQualified)
	return distinctSymbols(Where(slices.Concat(byFit[:fitsExternal]...), func(s *graph.Symbol) bool { return !v.DB.MemberOf(s.Key).IsLocal() }))
}

// fits holds symbols by how well they fit a name.
type fits [fitsNot + 1][]*graph.Symbol

// fitting returns those of the symbols that read gives which may have a name.
// A dependency's symbol stands for the real one, and fits as well as either does.
func (v *View) fitting(n name, read func(own, dotted string) ([]graph.Symbol, error)) (byFit fits) {
	// Any dot may be the one before the symbol's own name.
	for own, more := n.dotted, true; more; _, own, more = strings.Cut(own, ".") {
		for _, s := range Where(v.Keep(read(own, n.dotted)), n.admits) {
			fit := v.fit(s, n.dotted)
			if s.Kind == graph.KindSection {
				fit = max(fit, fitsHeading)
			}
			for _, actual := range v.Real(s) {
				if actual != s && fit != fitsNot {
					fit = min(fit, v.fit(actual, n.dotted))
				}
				byFit[fit] = append(byFit[fit], actual)
			}
		}
	}
	return byFit
}

func (v *View) fit(s *graph.Symbol, dotted string) int {
	switch partial := EndsWith(s.Qualified, dotted); {
	case partial && s.External():
		return fitsExternal
	case dotted == s.Qualified, dotted == s.Name:
		return fitsWhole
	case partial:
		return fitsEnd
	}
	prefix, ok := strings.CutSuffix(dotted, "."+s.Qualified)
	if !ok {
		return fitsNot
	}
	prefix = Dots(prefix)
	pkg := Dots(strings.TrimPrefix(s.Path, graph.ExternalPrefix))
	if !s.External() {
		pkg = Dots(v.File(s.File).Package)
	}
	switch {
	case EndsWith(pkg, prefix), EndsWith(WithoutVersion(pkg), prefix):
		return fitsWhole
	case strings.HasPrefix(pkg, prefix+"."),
		!s.External() && EndsWith(Dots(strings.TrimSuffix(s.Path, path.Ext(s.Path))), prefix),
		!s.External() && EndsWith(Dots(path.Dir(s.Path)), prefix),
		!s.External() && v.FileOf(s).Lang().FolderIsPackage && v.declaresPackage(s.File, prefix):
		return fitsEnd
	}
	return fitsNot
}

// declaresPackage reports whether a file's package clause has this name, which
// need not be its folder's: main.run.
func (v *View) declaresPackage(file graph.FileKey, name string) bool {
	text := v.IndexedText(file)
	for n := int32(1); n <= text.Count(); n++ {
		if rest, ok := bytes.CutPrefix(text.Line(n), []byte("package ")); ok {
			words := strings.Fields(string(rest))
			return len(words) > 0 && words[0] == name
		}
	}
	return false
}

// Dots spells a package's path with dots, whatever its language.
func Dots(pkg string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(pkg, "/", "."), "::", "."), `\`, ".")
}

// WithoutVersion drops the ".v2" that ends an import path but not its package's name.
func WithoutVersion(pkg string) string {
	if prefix, ok := strings.CutSuffix(strings.TrimRight(pkg, "0123456789"), ".v"); ok {
		return prefix
	}
	return pkg
}

// meant drops the matches that only borrow their name from another: the title
// of a test, a method that an unnamed interface asks for, and a constructor
// named after its class.
func (v *View) meant(found []*graph.Symbol) []*graph.Symbol {
	found = Prefer(found, func(s *graph.Symbol) bool { return s.Kind != graph.KindTest })
	found = Prefer(found, func(s *graph.Symbol) bool { return !EndsWith(s.Qualified, "interface."+s.Name) })
	return v.outermost(found, func(s *graph.Symbol) bool { return s.Kind == graph.KindConstructor })
}
