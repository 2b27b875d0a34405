package config

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml/ast"
)

// An Other is an entry of the list "with": where graphs of other repositories come from.
type Other struct {
	Name string // "" if the entry sets none
	From string // a file, a folder or an oci:// reference, as written
}

// MaxName bounds the name of a repository, in bytes.
const MaxName = 64

// IsName reports whether a repository may be called s. Such a name needs no quotes in "@name/path".
func IsName(s string) bool {
	return s != "" && len(s) <= MaxName && !strings.ContainsAny(s[:1], ".-") && !strings.ContainsFunc(s, func(r rune) bool { return !InName(r) })
}

// InName reports whether the name of a repository may have the character.
func InName(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r)
}

func parseRepositoryName(s string) (string, error) {
	if !IsName(s) {
		return "", fmt.Errorf("%q is not a name for a repository: up to %d letters, digits, \".\", \"_\" and \"-\"", s, MaxName)
	}
	return s, nil
}

func (c *Config) addOthers(node ast.Node) error {
	for _, item := range items(node) {
		var other Other
		read := scalar(&other.From, asIs)
		if _, ok := item.(ast.MapNode); ok {
			read = keys{"name": scalar(&other.Name, parseRepositoryName), "from": read}.read
		}
		if err := read(item); err != nil {
			return err
		}
		if other.From == "" {
			return errorAt(item, "an entry of \"with\" needs a file, a folder or an oci:// reference, alone or under \"from\"")
		}
		c.With = append(c.With, other)
	}
	return nil
}

// Others returns the name of the configuration in root, if there is one, and its list "with".
// It parses only a file that has the word, so a fault in any other is not its concern.
func Others(root string) (file string, _ []Other, _ error) {
	c := new(Config)
	data, err := c.read(root)
	if c.File == "" || err == nil && !bytes.Contains(bytes.ToLower(data), []byte("with")) {
		return c.File, nil, nil
	}
	if err == nil {
		err = c.parse(data)
	}
	if err != nil && data != nil && !regexp.MustCompile(`(?im)^[^#\n]*\bwith["' ]*:`).Match(data) {
		return c.File, nil, nil
	}
	return c.File, c.With, err
}

// sumOf hashes the text of a configuration without the lines of its list "with", on which no graph
// depends. A file that has only the list counts as none. Between braces, lines do not part the keys.
func sumOf(data []byte, docs []*ast.DocumentNode) [sha256.Size]byte {
	var top *ast.MappingNode
	if len(docs) == 1 {
		top, _ = docs[0].Body.(*ast.MappingNode)
	}
	if top == nil {
		return sha256.Sum256(data)
	}
	at := slices.IndexFunc(top.Values, func(entry *ast.MappingValueNode) bool { return strings.EqualFold(entry.Key.GetToken().Value, "with") })
	if at >= 0 && len(top.Values) == 1 {
		return [sha256.Size]byte{}
	}
	if at < 0 || top.IsFlowStyle {
		return sha256.Sum256(data)
	}
	hash := sha256.New()
	for i, line := range bytes.SplitAfter(data, []byte("\n")) {
		if i+1 < lineOf(top.Values[at].Key) || at+1 < len(top.Values) && i+1 >= lineOf(top.Values[at+1].Key) {
			hash.Write(line)
		}
	}
	return [sha256.Size]byte(hash.Sum(nil))
}
