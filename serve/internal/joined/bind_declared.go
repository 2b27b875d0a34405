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
		if cut := strings.LastIndexByte(part, '$'); cut > 0 && cut+1 < len(part) && strings.Trim(part[cut+1:], "0123456789") == "" {
			parts[i] = part[:cut] // as a bundler tells namesakes apart
		}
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
