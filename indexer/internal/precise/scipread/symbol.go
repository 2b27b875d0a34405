package scipread

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scip-code/scip/bindings/go/scip"

	"example.com/codegraph/internal/graph"
)

// IsLocal reports whether a symbol means something only within its document.
func IsLocal(symbol string) bool { return strings.HasPrefix(symbol, "local ") }

// A Name is what a global symbol says about itself.
type Name struct {
	Package   string
	Namespace string     // its leading namespaces, joined by "/"
	Parts     []string   // the rest; none for a namespace itself
	Kind      graph.Kind // as near as the symbol's form tells; "" for a parameter and the like
	Origin    Origin
}

// An Origin is where a symbol says that it is declared.
type Origin uint8

// The origins.
const (
	Unsaid Origin = iota
	Source
	Library
)

// originOf knows that the C# indexer gives the place of a declaration in source, as file:offset, for its package.
func originOf(s *scip.Symbol) Origin {
	switch {
	case s.Scheme != roslyn:
		return Unsaid
	case strings.Contains(s.Package.Name, ":"):
		return Source
	}
	return Library
}

// Last returns the symbol's own name, without those around it.
func (n Name) Last() string {
	if len(n.Parts) == 0 {
		return ""
	}
	return n.Parts[len(n.Parts)-1]
}

// Parse takes a symbol apart. A local or malformed one gives the zero Name.
func Parse(symbol string) Name {
	// Every symbol ends in ASCII, and scip's parser reads past the end of one that does not.
	if last, _ := utf8.DecodeLastRuneInString(symbol); last >= utf8.RuneSelf {
		return Name{}
	}
	parsed, err := scip.ParseSymbol(symbol)
	if err != nil || parsed.Package == nil {
		return Name{}
	}
	n := Name{Package: parsed.Package.Name, Origin: originOf(parsed)}
	var namespaces []string
	for _, d := range withoutImpl(parsed.Descriptors) {
		member := n.Kind == graph.KindType
		switch d.Suffix {
		case scip.Descriptor_Namespace:
			namespaces, n.Kind = append(namespaces, d.Name), graph.KindPackage
			continue
		case scip.Descriptor_Type:
			n.Kind = graph.KindType
		case scip.Descriptor_Method, scip.Descriptor_Macro:
			n.Kind = either(member, graph.KindMethod, graph.KindFunction)
		case scip.Descriptor_Term:
			n.Kind = either(member, graph.KindField, graph.KindVariable)
		default:
			n.Kind = ""
		}
		n.Parts = append(n.Parts, d.Name)
	}
	n.Namespace = strings.Join(namespaces, "/")
	return n
}

// withoutImpl turns rust-analyzer's impl#[Type<T>][Trait]m(). into Type#m().
func withoutImpl(all []*scip.Descriptor) []*scip.Descriptor {
	i := slices.IndexFunc(all, func(d *scip.Descriptor) bool { return d.Name == "impl" && d.Suffix == scip.Descriptor_Type })
	if i < 0 || i+2 >= len(all) || all[i+1].Suffix != scip.Descriptor_TypeParameter {
		return all
	}
	name, _, _ := strings.Cut(all[i+1].Name, "<")
	name = name[strings.LastIndexAny(name, " &")+1:]
	if strings.Contains(name, "]") {
		name = "slice"
	}
	rest := all[i+2:]
	if rest[0].Suffix == scip.Descriptor_TypeParameter {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return all
	}
	return slices.Concat(all[:i], []*scip.Descriptor{{Name: name, Suffix: scip.Descriptor_Type}}, rest)
}

func either(first bool, a, b graph.Kind) graph.Kind {
	if first {
		return a
	}
	return b
}
