package scipread

import (
	"slices"
	"strings"
)

// A note lets a part of a divided unit state what has its cause there, and concerns other
// parts too. It stands in a pair where the interface would, after any symbol that the
// part defines, and so stays in that part's share. Tabs separate its fields.
const (
	hasNote    = "cg-has"    // a type, and the fingerprints of its methods
	wantsNote  = "cg-wants"  // an interface, likewise; a type that has them all implements it
	pairNote   = "cg-pair"   // an implementer and its interface
	commonNote = "cg-common" // a file of [Index.Common]; it is paired with itself, and in no share
	wholeNote  = "cg-whole"  // see [Index.Indivisible]
)

// These notes stand in an occurrence, in place of its symbol.
const (
	MissingNote = "cg-missing" // a package that the file needs, and that was not read
	UnknownNote = "cg-unknown" // the word of markup may be a name, though none that was resolved
	OpenNote    = "cg-open"    // the name has no target, and the resolver's would be wrong
)

// Note takes apart one of an occurrence. For a symbol it returns "".
func Note(symbol string) (kind, text string) {
	if kind, text, found := strings.Cut(symbol, "\t"); found && (kind == MissingNote || kind == UnknownNote || kind == OpenNote) {
		return kind, text
	}
	return "", ""
}

func isNote(symbol string) bool {
	kind, _, found := strings.Cut(symbol, "\t")
	return found && (kind == hasNote || kind == wantsNote || kind == pairNote || kind == commonNote)
}

func commonIn(symbols []string) (files []string) {
	for _, symbol := range symbols {
		if file, ok := strings.CutPrefix(symbol, commonNote+"\t"); ok {
			files = append(files, file)
		}
	}
	return files
}

// Indivisible reports whether the indexer found that the unit's parts depend on each
// other in a way that cg cannot see. It has then indexed them all.
func (x *Index) Indivisible() bool {
	_, found := slices.BinarySearch(x.Symbols, wholeNote)
	return found
}

// Unfold returns the index with the pairs that its notes stand for. Symbols
// that only notes name come after the sorted ones. It leaves x as it is.
func (x *Index) Unfold() *Index {
	if x == nil || !slices.ContainsFunc(x.Symbols, isNote) {
		return x
	}
	whole, added, tool := *x, map[string]int32{}, quirksOf("scip-go")
	whole.Symbols = slices.Clip(x.Symbols)
	number := func(symbol string) int32 {
		symbol = tool.canonical(symbol)
		if i, found := slices.BinarySearch(x.Symbols, symbol); found {
			return int32(i)
		}
		if added[symbol] == 0 {
			added[symbol], whole.Symbols = int32(len(whole.Symbols)), append(whole.Symbols, symbol)
		}
		return added[symbol]
	}
	whole.Implements = slices.DeleteFunc(slices.Clone(x.Implements), func(pair [2]int32) bool { return isNote(x.Symbols[pair[1]]) })
	var interfaces [][]string
	having := map[string][][]string{}
	for _, symbol := range x.Symbols {
		if !isNote(symbol) {
			continue
		}
		switch fields := strings.Split(symbol, "\t"); {
		case len(fields) < 3:
		case fields[0] == pairNote:
			whole.Implements = append(whole.Implements, [2]int32{number(fields[1]), number(fields[2])})
		case fields[0] == wantsNote:
			interfaces = append(interfaces, fields[1:])
		default:
			slices.Sort(fields[2:])
			for _, method := range fields[2:] {
				having[method] = append(having[method], fields[1:])
			}
		}
	}
	for _, wants := range interfaces {
		rarest := slices.MinFunc(wants[1:], func(a, b string) int { return len(having[a]) - len(having[b]) })
		for _, has := range having[rarest] {
			if hasAll(has[1:], wants[1:]) {
				whole.Implements = append(whole.Implements, [2]int32{number(has[0]), number(wants[0])})
			}
		}
	}
	slices.SortFunc(whole.Implements, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	whole.Implements = slices.Compact(whole.Implements)
	return &whole
}

func hasAll(sorted, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(s string) bool {
		_, found := slices.BinarySearch(sorted, s)
		return !found
	})
}
