package language

import (
	"path"
	"strings"
	"sync"
)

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

// A Format is a group of the files that cg does not parse.
type Format struct {
	Medium Medium
	Family string // whose symbols they name; "" for any
	// Their extensions. A file of the first two lists is source, and so is never left out for
	// having the name of a secret. The first list also counts as code that the graph lacks.
	Code, Support, Other string
	Interpreters         string // the programs in the first line of a script
	Files                string // whole names
}

// Formats lists them. No extension is in two.
var Formats = []Format{
	{Unparsed, "javascript", ".cjsx .coffee .gjs .gts .marko .res .riot", ".imba", "", "bun deno node ts-node tsx", ""},
	{Mixed, "javascript", "", ".mdx .svx", "", "", ""},
	{Unparsed, "python", ".pxd .pyw .pyx", ".mako .pxi", ".kv .robot .tac .wsgi", "python uv", ""},
	{Unparsed, "java", ".clj .cljc .groovy .jsp .sc .scala", ".gradle .jspx", ".aj .gvy .jte .kte .tag", "groovy kotlin", ""},
	{Unparsed, "csharp", ".ascx .aspx .fs .fsi .fsx .vb .vbhtml", ".axaml .csx .xaml", ".master .tt", "", ""},
	{Unparsed, "ruby", "", ".erb .gemspec .haml .jbuilder .ru .slim", ".builder .rabl .thor", "ruby", "Capfile Dangerfile Fastfile Gemfile Guardfile Rakefile Vagrantfile"},
	{Unparsed, "php", ".phtml", "", ".ctp .module .theme", "php", ""},
	{Unparsed, "go", "", ".qtpl .templ", "", "", ""},
	{Unparsed, "c", ".cu .cuh .ino .metal", ".c++ .h++ .qml .tpp", ".def .storyboard .xib", "swift", ""},
	{
		Medium: Unparsed, Support: ".inc", Other: ".i .l .qmd .rmd .y", Interpreters: "lua perl",
		Code: ".ada .adb .ads .apex .asm .cairo .cbl .cljs .cob .cr .d .el .elm .erl .ex .exs .f .f03 .f90 .f95 .gd .gleam .hrl .hs .hx .jl .lhs " +
			".lisp .lua .luau .ml .mli .mojo .move .nim .odin .pas .pl .pm .purs .r .rkt .s .scm .sol .tcl .v .vala .vy .zig",
	},
	{
		Medium: Template, Other: ".djhtml .eta .jade .latte .peb .ui .wxml",
		Support: ".eex .ejs .ftl .ftlh .fxml .gohtml .gotmpl .handlebars .hbs .heex .htm .html .j2 .jinja .jinja2 .leex .liquid .mustache " +
			".njk .pug .tera .tmpl .tpl .twig .vm .xhtml",
	},
	{
		Medium: Settings, Code: ".awk .bash .bat .fish .glsl .hlsl .ps1 .psm1 .sh .sv .tf .vhd .vhdl .vim .wgsl .zsh",
		Support: ".bats .bzl .cls .cmake .cmd .gql .graphql .ksh .mk .prisma .rbi .rbs .sbt .thrift",
	},
	{
		Medium: Document, Support: ".css .less .sass .scss .styl",
		Other: ".1 .5 .8 .adoc .asciidoc .csv .diff .drawio .excalidraw .lock .log .map .markdown .md .org .patch .pdf .po .pot .puml .rst .snap .sum .svg .tex .tsv",
	},
}

// An Extension is what the end of its name says of a file, in either case.
type Extension struct {
	Format       *Format // nil if it has none
	IsSource     bool    // it is a program, a component, a template, a style or a script
	IsUnreadCode bool    // it is code that cg does not parse
}

// ExtensionOf looks up a file.
func ExtensionOf(file string) Extension { return extensions()[strings.ToLower(path.Ext(file))] }

var extensions = sync.OnceValue(func() map[string]Extension {
	all := map[string]Extension{}
	add := func(list string, e Extension) {
		for extension := range strings.FieldsSeq(list) {
			all[extension] = e
		}
	}
	for _, l := range table {
		add(l.Extensions, Extension{IsSource: !l.Document})
	}
	for i := range Formats {
		f := &Formats[i]
		add(f.Code, Extension{f, true, true})
		add(f.Support, Extension{f, true, false})
		add(f.Other, Extension{Format: f})
	}
	return all
})

// IsBuildScript reports whether a file looks like source, and only configures or starts a build:
// Gradle's scripts in Kotlin, and the launchers that Gradle and Maven generate.
func IsBuildScript(file string) bool {
	switch path.Base(file) {
	case "gradlew", "gradlew.bat", "mvnw":
		return true
	}
	return strings.HasSuffix(file, ".gradle.kts")
}
