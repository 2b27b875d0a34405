package joined

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph/searchterms"
	"example.com/codegraph/internal/graph/urlpath"
	"example.com/codegraph/internal/language/lexical"
)

// A base is what the start of a URL tells of the service that it leads to.
type base struct {
	words  []string // of its host, its environment key and its variables
	public bool     // its host may be anyone's
	prefix string   // the path of the URL that stands in when a setting is missing
}

// baseOf reads a request's URL, and the detail of its aim.
func baseOf(url, aim string) (b base) {
	_, host := urlpath.WithoutHost(url)
	for word := range strings.FieldsSeq(aim) {
		if path, fallback := urlpath.WithoutHost(word); fallback == "" {
			b.words = append(b.words, wordsOf(word)...)
		} else if host == "" {
			host, b.prefix = fallback, strings.TrimSuffix(path, "/")
		}
	}
	labels := strings.Split(host, ".")
	if b.public = isPublic(host); !b.public {
		b.words = append(b.words, wordsOf(labels[0])...)
	} else if b.words = nil; len(labels) > 2 { // billing.example.com may be the billing service, whatever the code calls it
		b.words = wordsOf(labels[0])
	}
	for i := len(b.words) - 1; i > 0; i-- { // productCatalogAddr names productcatalog too
		b.words = append(b.words, b.words[i-1]+b.words[i])
	}
	return b
}

// hostWords returns the telling words of the host that a URL spells out. An address or localhost has none.
func hostWords(url string) []string {
	_, host := urlpath.WithoutHost(url)
	if _, err := netip.ParseAddr(host); err == nil || strings.Contains(host, urlpath.Hole) {
		return nil
	}
	return baseOf("//"+host, "").words
}

// privateEndings are those of hosts within a network, and the usual namespaces of a cluster.
const privateEndings = "local localhost internal lan home corp test example invalid docker svc consul default prod production staging"

func isPublic(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsGlobalUnicast() && !address.IsPrivate()
	}
	ending := strings.TrimPrefix(path.Ext(host), ".")
	return ending != "" && !strings.Contains(ending, urlpath.Hole) && !lexical.Among(ending, privateEndings)
}

// The words that the name of any service may have. Those of the first kind are also written without a gap.
const (
	serviceEndings = "service server svc api"
	plainWords     = "app application backend base client grpc host http local localhost main repo srv url uri"
)

// wordsOf returns the telling words of a name, in lower case and singular: CART_SERVICE_URL and carts-api give "cart".
func wordsOf(name string) (words []string) {
	for spelled := range searchterms.Words([]byte(name)) {
		word := strings.TrimSuffix(strings.ToLower(string(spelled)), "s")
		for ending := range strings.FieldsSeq(serviceEndings) {
			word = strings.TrimSuffix(word, ending)
		}
		if word = strings.TrimSuffix(word, "s"); word != "" && !lexical.Among(word, plainWords) {
			words = append(words, word)
		}
	}
	return words
}

// serviceNames has the words of what each member that has routes is called: its own name, and those of the packages at its root.
type serviceNames map[*Member][][]string

func (n serviceNames) add(m *Member) {
	if n[m] != nil {
		return
	}
	n[m] = [][]string{wordsOf(m.Name)}
	for i := 0; m.Packages != nil && i < len(m.Packages.Provided); i++ {
		if p := &m.Packages.Provided[i]; p.Root == "." {
			n[m] = append(n[m], wordsOf(p.Name[strings.LastIndexAny(p.Name, "/:")+1:]))
		}
	}
}

// shorten adds to the names of a family, such as acme-billing and acme-stock, what follows their common start.
func (n serviceNames) shorten() {
	for m, names := range n {
		own, common := names[0], 0
		for other := range n {
			theirs, same := n[other][0], 0
			for same < min(len(own), len(theirs))-1 && own[same] == theirs[same] {
				same++
			}
			if other != m {
				common = max(common, same)
			}
		}
		n[m] = append(names, own[common:])
	}
}

// in returns the members that some words name, but for one whose name is just a part of another's: of
// "billing" and "billing-export", BILLING_EXPORT_URL means the second.
func (n serviceNames) in(words []string) (members []*Member) {
	holds := func(all, some []string) bool {
		return !slices.ContainsFunc(some, func(word string) bool { return !slices.Contains(all, word) })
	}
	spelled := map[*Member][]string{}
	for m, names := range n {
		for _, name := range names {
			if len(name) > len(spelled[m]) && holds(words, name) {
				spelled[m] = name
			}
		}
	}
	for m, name := range spelled {
		isPart := false
		for _, other := range spelled {
			isPart = isPart || len(other) > len(name) && holds(other, name)
		}
		if !isPart {
			members = append(members, m)
		}
	}
	return members
}
