package walk

import (
	"io"
	"os"
	"path"
	"strings"
	"sync"
)

// sourceExtensions are those of programs, components, templates, styles and scripts.
const sourceExtensions = "" +
	".go .ts .tsx .mts .cts .js .jsx .mjs .cjs .py .pyi .pyw .pyx .pxd .c .h .cc .cpp .cxx .c++ .hh .hpp .hxx .inc .inl .ipp .tcc .tpp .cu .cuh .ino " +
	".m .mm .cs .csx .dart .php .rb .rake .ru .gemspec .rbs .rbi .rs .swift .java .kt .kts .sql " +
	".ada .adb .ads .apex .asm .cbl .clj .cljc .cljs .cls .cob .coffee .cr .d .el .elm .erl .ex .exs .f .f90 .f95 .fs .fsi .fsx .gd .gleam .glsl .gradle " +
	".groovy .hlsl .hrl .hs .hx .jl .lisp .lua .metal .ml .mli .nim .pas .pl .pm .purs .qml .r .res .rkt .s .sbt .sc .scala .scm .sol .sv .tcl .tf .v " +
	".vb .vhd .vhdl .wgsl .zig .gql .graphql .prisma .proto .thrift .ipynb " +
	".astro .marko .mdx .svelte .vue .ascx .aspx .axaml .cshtml .fxml .razor .vbhtml .xaml " +
	".eex .ejs .erb .ftl .ftlh .gohtml .gotmpl .haml .handlebars .hbs .heex .htm .html .j2 .jbuilder .jinja .jinja2 .jsp .jspx .leex .liquid .mako " +
	".mustache .njk .phtml .pug .slim .templ .tera .tmpl .tpl .twig .vm .xhtml .css .less .sass .scss .styl " +
	".awk .bash .bat .bats .bzl .cmake .cmd .fish .ksh .mk .ps1 .psm1 .sh .zsh"

var sourceSet = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for ext := range strings.FieldsSeq(sourceExtensions) {
		set[ext] = true
	}
	return set
})

// isSource tells code from data, configuration and documents, by the name alone.
func isSource(name string) bool {
	name = strings.ToLower(name)
	switch ext := path.Ext(name); {
	case ext == "":
		return among(name, "makefile gnumakefile justfile rakefile gemfile jenkinsfile dockerfile containerfile")
	case ext == ".sql" && (strings.Contains(name, "dump") || strings.Contains(name, "backup")):
		return false
	default:
		return sourceSet()[ext]
	}
}

// mayBeScript reports whether only its first line can show that a file is code.
func mayBeScript(name string) bool { return !strings.Contains(name, ".") }

func hasShebang(abs string) bool {
	f, err := os.Open(abs)
	if err != nil {
		return false
	}
	defer f.Close()
	var start [2]byte
	_, err = io.ReadFull(f, start[:])
	return err == nil && string(start[:]) == "#!"
}

// steersBuild names the files without which source code is not understood as
// its compiler would.
func steersBuild(fullPath, name string) bool {
	switch name {
	case "lerna.json", "composer.json", "mypy.ini", "pytest.ini", "tox.ini", "py.typed":
		return true
	case "modules.txt":
		return path.Base(path.Dir(fullPath)) == "vendor"
	}
	return isManifest(name) || path.Ext(name) == ".csproj"
}
