package enrich

import (
	"bytes"
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// rubyCore lists the classes and modules that Ruby has without a require, or that its libraries bring in.
const rubyCore = "Array BasicObject BigDecimal Binding Class Comparable Complex CSV Data Date DateTime Dir Encoding Enumerable Enumerator ERB " +
	"Exception FalseClass Fiber File Float Gem Hash Integer IO IPAddr JSON Kernel Logger MatchData Method Module Monitor Mutex Net NilClass " +
	"Numeric Object OpenSSL OpenStruct OptionParser Pathname Proc Process Psych Queue Rack Rake Random Range Rational Regexp RuntimeError " +
	"Set Socket StandardError String StringIO Struct Symbol Tempfile Thread Time TrueClass URI YAML " +
	"ActionCable ActionController ActionDispatch ActionMailer ActionView ActiveJob ActiveModel ActiveRecord ActiveStorage ActiveSupport Arel I18n Rails"

// patchPlaces are the names of folders and files where changes to libraries are kept by custom.
const patchPlaces = "core_ext core_extensions ext extensions initializers monkey_patch monkey_patches monkeypatches patches"

// libraries holds the names of the gems that a repository requires, without case and punctuation.
type libraries map[string]bool

func findLibraries(g *graph.Graph) libraries {
	all := libraries{}
	add := func(gem string) {
		first, _, _ := strings.Cut(gem, "-") // net-http is Net::HTTP
		all[bareName(gem)], all[bareName(first)] = true, true
	}
	for i := range g.Occurrences {
		if o := &g.Occurrences[i]; o.Use == graph.UseImport && g.File(o.File).Language == "ruby" && g.Symbol(o.Symbol).External() {
			add(g.Symbol(o.Symbol).Name)
		}
	}
	for i := range g.Files {
		if f := &g.Files[i]; path.Base(f.Path) == "Gemfile" || path.Ext(f.Path) == ".gemspec" {
			for line := range bytes.Lines(f.Text) {
				words := strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(" \t\n\"'(),", r) })
				if len(words) > 1 && (words[0] == "gem" || strings.HasSuffix(words[0], "_dependency")) {
					add(words[1])
				}
			}
		}
	}
	return all
}

func bareName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// mayReopen reports whether a Ruby class may be a library's, which then calls the
// methods that the repository puts in the place of its own.
func (l libraries) mayReopen(g *graph.Graph, class *graph.Symbol) bool {
	if g.File(class.File).Language != "ruby" {
		return false
	}
	outermost := class
	for outermost.Parent != 0 && !isTopLevel(g, outermost) {
		outermost = g.Symbol(outermost.Parent)
	}
	name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(outermost.Signature, "class "), "module "), "::")
	name = name[:nameLength([]byte(name))]
	for place := range strings.SplitSeq(strings.TrimSuffix(class.Path, ".rb"), "/") {
		if lexical.Among(place, patchPlaces) || strings.HasSuffix(place, "_patch") || strings.HasSuffix(place, "_ext") {
			return true
		}
	}
	return lexical.Among(name, rubyCore) || l[bareName(name)]
}
