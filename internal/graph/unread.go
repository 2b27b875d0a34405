package graph

import (
	"path"
	"strings"
)

// MetaUnread is the key of [Graph.Meta] for a JSON array of [Unread]. It is absent if there is none.
const MetaUnread = "unread"

// An Unread is something that the code leans on, and that the graph was made without.
type Unread struct {
	Cause  Cause  `json:"cause"`          // [MissingDeps], [UnresolvedImport] or [BrokenManifest]
	Name   string `json:"name"`           // the package, the alias, or the manifest's path
	Unit   int    `json:"unit,omitempty"` // of a package: a place in [Graph.Units], counted from 1
	Remedy string `json:"remedy"`

	Files  []string `json:"-"` // that import the package or the alias
	Detail string   `json:"-"` // a parser's message, which may quote the file
}

// otherCode lists the extensions of the programming languages and components that cg does not parse.
const otherCode = " .ada .adb .ads .apex .ascx .asm .aspx .astro .awk .bash .bat .cairo .cbl .cjsx .clj .cljc .cljs .cob .coffee .cr" +
	" .cshtml .cu .cuh .d .el .elm .erl .ex .exs .f .f03 .f90 .f95 .fish .fs .fsi .fsx .gd .gjs .gleam .glsl .groovy .gts .hlsl .hrl .hs" +
	" .hx .ino .ipynb .jl .jsp .lhs .lisp .lua .luau .marko .metal .ml .mli .mojo .move .nim .odin .pas .phtml .pl .pm .proto .ps1 .psm1" +
	" .purs .pxd .pyw .pyx .r .razor .res .riot .rkt .s .sc .scala .scm .sh .sol .sv .svelte .tcl .tf .v .vala .vb .vbhtml .vhd .vhdl" +
	" .vim .vue .vy .wgsl .zig .zsh "

// LooksLikeCode reports whether a file with no language is source code all the same.
func LooksLikeCode(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension != "" && strings.Contains(otherCode, " "+extension+" ")
}

// IsSource reports whether the file is source code in any language, known or not.
func (f *File) IsSource() bool {
	return f.IsCode() || f.Cause == UnknownLanguage || f.Cause != NotText && LooksLikeCode(f.Path)
}
