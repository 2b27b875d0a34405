package joined

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// declaredAs finds the symbol that an indexer named as it is declared in the user's copy of a package. That copy
// was built, or is of another version, so its paths only resemble those of the sources.
func (f *follower) declaredAs(s supplier, qualified string, c claim) []referent {
	rules := rulesOf[c.ecosystem]
	if c.Imported.Module != "" { // and it is not offered under that name
		s.confidence = graph.Inferred
	}
	if !rules.flat {
		if found := f.imported(s, qualified, c); found != nil || !rules.submodules {
			return found
		}
	}
	if !rules.entries {
		c.Declared = s.module + "/" + c.Declared
	}
	parts := strings.Split(qualified, ".")
	for i, part := range parts {
		parts[i] = asInSource(part)
	}
	found, isPlaced := f.resembling(s, c.Declared, parts)
	if !isPlaced && len(found) != 1 && rules.flat && c.Imported.Module == "" {
		if exported := f.imported(s, strings.Join(parts, "."), c); exported != nil {
			return exported
		}
	}
	if found == nil && len(parts) > 1 { // the member may have moved to a base
		outermost, _ := f.resembling(s, c.Declared, parts[:1])
		return f.descend(outermost, strings.Join(parts[1:], "."), c)
	}
	return found
}

// asInSource takes from a name what TypeScript's indexer adds to it, and the number by which a bundler tells namesakes apart.
func asInSource(name string) string {
	name = strings.Trim(strings.TrimPrefix(strings.TrimPrefix(name, "<get>"), "<set>"), `'"`)
	if stem := strings.TrimRight(name, "0123456789"); stem != name && len(stem) > 1 && strings.HasSuffix(stem, "$") {
		return strings.TrimSuffix(stem, "$")
	}
	return name
}

// moved finds a member that an indexer placed in a class which the provider does not have, as its own stubs
// of an old version can. It goes by the receiver's type. If that is not known and the user does not name the class,
// it takes the only member of that name which the module's classes introduce.
func (f *follower) moved(in supplier, outside *graph.Symbol, byReceiver graph.Import, c claim) (found []referent) {
	user := f.MemberOf(outside.Key)
	for _, s := range f.suppliers(user, c, byReceiver.Module) {
		if s.confidence = graph.Inferred; s.Provider == in.Provider {
			return f.imported(s, byReceiver.Name, c)
		}
	}
	class, name, _ := strings.Cut(outside.Qualified, ".")
	named, err := user.DB.SymbolsQualified(class, class)
	f.check(err)
	if f.imported(in, class, c) != nil || slices.ContainsFunc(named, func(s graph.Symbol) bool { return s.External() }) {
		return nil
	}
	for _, s := range f.namesakes(in.Member, name) {
		above, err := f.RelationsFrom(s.Key)
		f.check(err)
		if above == nil && f.file(s.File).Package == in.module && f.symbol(s.Parent).Kind.IsType() {
			found = append(found, referent{Provider: in.Provider, confidence: graph.Inferred, symbol: s})
		}
	}
	if len(found) > 1 {
		return nil
	}
	return found
}

// resembling returns the symbols of a package whose paths end most like a place and a qualified name.
// It reports whether any of the place is among what they share.
func (f *follower) resembling(s supplier, place string, qualified []string) (found []referent, isPlaced bool) {
	wanted, best := slices.Concat(segments(place), qualified), 0
	for _, symbol := range f.namesakes(s.Member, qualified[len(qualified)-1]) {
		file, own := f.file(symbol.File), strings.Split(symbol.Qualified, ".")
		shared := sharedEnd(wanted, slices.Concat(segments(file.Package), own))
		if shared < max(len(own), len(qualified), best) || file.Flags&graph.TestFile != 0 || f.PackageOf(file).Package != s.Package {
			continue
		}
		if shared > best {
			found, best, isPlaced = nil, shared, shared > len(own)
		}
		r := referent{Provider: s.Provider, confidence: s.confidence}
		if !isPlaced && !rulesOf[s.Package.Ecosystem].entries { // where no bundler hides the file, the symbol has moved
			r.confidence = graph.Inferred
		}
		found = append(found, r.at(symbol))
	}
	return found, isPlaced
}

// sourcesOf returns the files of a package that a path into its built copy most likely stands for.
func (f *follower) sourcesOf(p Provider, built string) (found []graph.Key) {
	const outputFolders = 2 // at most, as in dist/esm
	wanted := segments(built)
	best, shortest := max(1, len(wanted)-outputFolders), 0
	for _, file := range f.shopOf(p.Member).files {
		own := segments(file.Package)
		shared := sharedEnd(wanted, own)
		if shared < best || file.Ecosystem() != p.Package.Ecosystem || file.Flags&graph.TestFile != 0 || !p.holds(file.Path) {
			continue
		}
		if found == nil || shared > best || len(own) < shortest {
			found, best, shortest = nil, shared, len(own)
		}
		if len(own) == shortest {
			found = append(found, file.Symbol)
		}
	}
	return found
}

// segments divides a path or a module's name, and leaves out what does not tell a source from the file built from it.
func segments(place string) []string {
	all := strings.FieldsFunc(place, func(r rune) bool { return r == '/' || r == '.' || r == ':' })
	return slices.DeleteFunc(all, func(word string) bool {
		return slices.Contains([]string{"index", "d", "ts", "mts", "cts", "js", "mjs", "cjs"}, word)
	})
}

// sharedEnd counts the words with which two lists both end.
func sharedEnd(a, b []string) (n int) {
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
