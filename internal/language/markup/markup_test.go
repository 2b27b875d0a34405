package markup

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/language"
)

func TestParts(t *testing.T) {
	for _, c := range []struct {
		dialect    language.Markup
		text, want string
	}{
		{language.Directives, `<script setup generic="T extends A<B>">a</script>`, "script a|close script"},
		{language.Directives, `<template><b :a="x > 1">{{ a < b }}</b></template>`, "open template|open b|expression  a < b |close b|close template"},
		{language.Directives, `<template lang="pug">{{ a }}</template><i18n>{{ b }}</i18n>`, "open template|close template|open i18n|close i18n"},
		{language.Directives, `<!-- <script>a</script> --><script lang="coffee">b`, "comment <!-- <script>a</script> -->"},
		{language.Blocks, "It's {`}${{a}}`} {'}'}{/if}", "text It's |expression `}${{a}}`|text  |expression '}'|expression /if"},
		{language.Blocks, `<a on={() => b > c}/><style>a{b}</style>`, "open a|open style|close style"},
		{language.Blocks, `<svelte:head><script>a</script>`, "open svelte:head|page a|close script"},
		{language.Blocks, `{a}{b`, "expression a"},
		{language.Transitions, `@@code{a} @* @code{b} *@ @codes{c} @functions {{d}}`, "comment @* @code{b} *@|script {d}"},
		{language.Transitions, `@code{"\"}" '}' @"\""}" /*}*/ <p>it's</p>}}`, `script "\"}" '}' @"\""}" /*}*/ <p>it's</p>`},
		{language.FrontMatter, "---\na\n---\n{<p>it's</p>}<script>b", "script \na|text \n|expression <p>it's</p>|page b"},
	} {
		var got []string
		for _, p := range Split(c.dialect, c.text) {
			got = append(got, []string{"script", "page", "comment", "open", "close", "expression", "text"}[p.Kind]+" "+p.In(c.text))
		}
		if all := strings.Join(got, "|"); all != c.want {
			t.Errorf("%s: got %q, want %q", c.text, all, c.want)
		}
	}
}

func TestPartsLieInOrderWithinAnyText(t *testing.T) {
	pieces := strings.Split("<script>¦</script>¦<template>¦<a ¦</a¦>¦/>¦=¦\"¦'¦`¦${¦{¦}¦{{¦}}¦\\¦/*¦ //¦<!--¦-->¦---¦\n¦é¦b¦@¦@code{¦@*", "¦")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		at := 0
		for _, p := range Split(language.Markup(rapid.IntRange(1, 4).Draw(t, "dialect")), text) {
			if p.Start < at || p.End < p.Start || p.End > len(text) {
				t.Fatalf("%+v is out of place in %q", p, text)
			}
			at = p.End
		}
	})
}
