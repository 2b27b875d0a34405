package spelling

import (
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
)

// A Language says in which ways a language's code can name a symbol.
type Language struct {
	// Family is shared by the languages that name each other's symbols.
	Family string
	// ImplicitSelf says that a bare name can be a member.
	ImplicitSelf bool
	// ByShape says that a value fits wherever it has the right members, whatever its declared type.
	ByShape bool
	// KeyedMethods says that the key of a literal can be a method.
	KeyedMethods bool
	// Accessors says that x and getX can stand for each other.
	Accessors bool
	// Properties says that its code writes x for a method getX.
	Properties bool
	// Native says that other languages call its functions by name.
	Native bool
	// Sealed says that only an exported member can be reached by a name that is given
	// at run time, and that what is not exported stays in its folder.
	Sealed bool
	// PrivateModules says that what a module does not export is no member of it.
	PrivateModules bool
	// Tags says that markup writes its names in kebab-case.
	Tags bool
	// Lookups says that keys and strings join fields by "__", and that tests ask for fixtures by name.
	Lookups bool
	// DocTests says that the fenced code in a doc comment is compiled.
	DocTests bool
}

var (
	script    = &Language{Family: "javascript", ByShape: true, KeyedMethods: true, PrivateModules: true, Tags: true}
	native    = &Language{Family: "c", ImplicitSelf: true, Native: true}
	languages = map[string]*Language{
		"go":         {Family: "go", Sealed: true},
		"typescript": script, "tsx": script, "javascript": script,
		"python": {Family: "python", ByShape: true, Lookups: true},
		"c":      native, "cpp": native, "objc": native, "swift": native,
		"java":   {Family: "java", ImplicitSelf: true, Accessors: true},
		"kotlin": {Family: "java", ImplicitSelf: true, Accessors: true, Properties: true},
		"csharp": {Family: "csharp", ImplicitSelf: true},
		"dart":   {Family: "dart", ImplicitSelf: true},
		"php":    {Family: "php", ByShape: true, Accessors: true},
		"ruby":   {Family: "ruby", ImplicitSelf: true, ByShape: true, KeyedMethods: true},
		"rust":   {Family: "rust", Native: true, DocTests: true},
		"sql":    {Family: "sql"},
	}
	// unknown serves a language that only another indexer knows. It rules nothing out.
	unknown = &Language{ImplicitSelf: true, KeyedMethods: true}
)

// LanguageOf returns the entry of a language. It is never nil.
func LanguageOf(name string) *Language {
	if l := languages[name]; l != nil {
		return l
	}
	return unknown
}

// A Medium says how a file's text is read for names.
type Medium uint8

// The media.
const (
	Document Medium = iota // prose, or data that names no code
	Source                 // a language that cg parses
	Unparsed               // other source: every word counts
	Template               // likewise, but it reaches only what a run-time name can
	Settings               // configuration and shell commands: only what looks like a reference
	Mixed                  // a document that imports and shows components
)

// media lists extensions. The first entry that has one holds.
var media = []struct {
	medium     Medium
	family     string
	extensions string
}{
	{Unparsed, "javascript", ".vue .svelte .astro .marko .riot .gjs .gts .coffee .res .imba"},
	{Mixed, "javascript", ".mdx .svx"},
	{Unparsed, "python", ".ipynb .pyx .pxd .pxi .pyw .wsgi .tac .robot .kv .mako"},
	{Unparsed, "java", ".scala .sc .groovy .gradle .gvy .clj .cljc .jsp .jspx .tag .aj .jte .kte"},
	{Unparsed, "csharp", ".razor .cshtml .vbhtml .xaml .axaml .aspx .ascx .master .vb .fs .fsx .csx .tt"},
	{Unparsed, "ruby", ".erb .haml .slim .jbuilder .builder .ru .gemspec .thor .rabl"},
	{Unparsed, "php", ".phtml .module .theme .ctp"},
	{Unparsed, "go", ".templ .qtpl"},
	{Unparsed, "c", ".cu .cuh .metal .def .tpp .c++ .h++ .ino .qml .storyboard .xib"},
	{Unparsed, "", ".asm .s .inc .y .l .i .cljs .cr .d .elm .erl .ex .exs .f .f90 .gd .gleam .hs .jl .lisp .lua .ml .mli .nim" +
		" .pas .pl .pm .r .rkt .rmd .qmd .scm .sol .tcl .v .zig"},
	{Template, "", ".html .htm .xhtml .tmpl .tpl .gotmpl .gohtml .j2 .jinja .jinja2 .djhtml .njk .twig .hbs .handlebars .mustache" +
		" .ejs .eta .pug .jade .liquid .ftl .ftlh .vm .peb .tera .latte .eex .heex .fxml .wxml .ui"},
	{Document, "", ".md .markdown .rst .adoc .asciidoc .org .tex .pdf .csv .tsv .log .svg .css .scss .sass .less .map .snap .po .pot" +
		" .diff .patch .lock .sum .1 .5 .8"},
}

// interpreters gives the family of a script by the program in its first line.
var interpreters = map[string]string{
	"python": "python", "uv": "python", "node": "javascript", "deno": "javascript", "bun": "javascript", "tsx": "javascript",
	"ts-node": "javascript", "ruby": "ruby", "php": "php", "kotlin": "java", "groovy": "java", "swift": "c", "perl": "", "lua": "",
}

// An Origin is what the rules ask of the file that holds a spelling.
type Origin struct {
	Medium   Medium
	Language *Language
	path     string
	test     bool
	fixture  bool
}

// OriginOf describes a file. Without its text, a script that has no extension is taken for settings.
func OriginOf(f *graph.File, text string) Origin {
	o := Origin{
		Medium: Settings, Language: unknown, path: f.Path,
		test: f.Flags&graph.TestFile != 0, fixture: f.Cause == graph.Fixture,
	}
	extension := strings.ToLower(path.Ext(f.Path))
	if l := languages[f.Language]; l != nil {
		o.Medium, o.Language = Source, l
		return o
	}
	for _, m := range media {
		if among(extension, m.extensions) {
			o.Medium, o.Language = m.medium, LanguageOf(m.family)
			return o
		}
	}
	switch family, isScript := interpreterOf(text); {
	case f.Language != "":
		o.Medium = Source
	case isScript:
		o.Medium, o.Language = Unparsed, LanguageOf(family)
	case among(path.Base(f.Path), "Rakefile Gemfile Guardfile Fastfile Vagrantfile"):
		o.Medium, o.Language = Unparsed, languages["ruby"]
	case extension == ".txt" && !strings.EqualFold(path.Base(f.Path), "CMakeLists.txt"),
		hasPrefix(path.Base(f.Path), "LICENSE", "LICENCE", "COPYING", "NOTICE", "AUTHORS", "README", "CHANGE", "."):
		o.Medium = Document
	}
	return o
}

func interpreterOf(text string) (family string, isScript bool) {
	if !strings.HasPrefix(text, "#!") {
		return "", false
	}
	line, _, _ := strings.Cut(text, "\n")
	for word := range strings.FieldsSeq(line[len("#!"):]) {
		if family, ok := interpreters[strings.TrimRight(path.Base(word), "0123456789.")]; ok {
			return family, true
		}
	}
	return "", false
}

// IsCode reports whether a file of this origin can use a symbol without looking like it.
func (o *Origin) IsCode() bool {
	return o.Medium == Source || o.Medium == Unparsed || o.Medium == Template
}
