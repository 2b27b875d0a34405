package scipread

import (
	"slices"
	"strings"

	"github.com/scip-code/scip/bindings/go/scip"

	"example.com/codegraph/indexer/internal/position"
)

// quirks are what an indexer does without saying so in its output.
type quirks struct {
	unit           position.Unit // of its columns
	lineSeparators bool          // U+2028 and U+2029 end lines
	looseMethods   bool          // it writes one method as both "M." and "M()."
	diagnoses      bool          // its diagnostics are errors that cost occurrences

	mend       func(*scip.Document, []byte)        // corrects a document that a user made, or is nil
	signatures func(symbol, hover string) []string // reads what it writes in their place, or is nil
}

// roslyn is the name of cg's indexer for C#, and the scheme of its symbols.
const roslyn = "cg-roslyn"

// Complete reports whether the index states each override, each part of a partial declaration, each use that
// a parser has no site for, and each missing package. That holds for cg's own index of C#, and not for another.
func (x *Index) Complete() bool {
	i, _ := slices.BinarySearch(x.Symbols, roslyn+" ")
	return i < len(x.Symbols) && strings.HasPrefix(x.Symbols[i], roslyn+" ")
}

func quirksOf(tool string) *quirks {
	switch tool {
	case "scip-go":
		return &quirks{looseMethods: true}
	case "scip-typescript":
		return &quirks{unit: position.UTF16, lineSeparators: true}
	case "scip-python":
		return &quirks{unit: position.UTF16, signatures: func(string, string) []string { return nil }} // it only repeats the name
	case "cg-javac", "cg-swift", roslyn:
		return &quirks{diagnoses: true}
	case "scip-pyrefly":
		return &quirks{mend: MendPyrefly, signatures: pyreflySignatures}
	}
	return &quirks{}
}

func (q *quirks) unitOf(d *scip.Document) position.Unit {
	switch d.PositionEncoding {
	case scip.PositionEncoding_UTF8CodeUnitOffsetFromLineStart:
		return position.Bytes
	case scip.PositionEncoding_UTF16CodeUnitOffsetFromLineStart:
		return position.UTF16
	case scip.PositionEncoding_UTF32CodeUnitOffsetFromLineStart:
		return position.CodePoints
	}
	return q.unit
}

// canonical drops a symbol's version, which differs between the unit that
// defines it and those that depend on it.
func (q *quirks) canonical(symbol string) string {
	version := afterFields(symbol, 3)
	descriptors := afterFields(version, 1)
	if IsLocal(symbol) || isNote(symbol) || descriptors == "" {
		return symbol
	}
	if q.looseMethods && strings.Contains(descriptors, "#") {
		if name, ok := strings.CutSuffix(descriptors, "()."); ok {
			descriptors = name + "."
		}
	}
	return symbol[:len(symbol)-len(version)] + ". " + descriptors
}

// afterFields skips n fields of a symbol. One space ends a field, and two are a
// space inside it.
func afterFields(symbol string, n int) string {
	for i := 0; i < len(symbol); i++ {
		if symbol[i] != ' ' {
			continue
		}
		if strings.HasPrefix(symbol[i:], "  ") {
			i++
			continue
		}
		n--
		if n == 0 {
			return symbol[i+1:]
		}
	}
	return ""
}
