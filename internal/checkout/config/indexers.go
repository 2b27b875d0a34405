package config

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

// An Indexer is a SCIP indexer that the repository declares.
type Indexer struct {
	Name           string
	Line           int
	Root           string   // the folder that its commands run in
	Files          []string // globs of the files under Root that it indexes
	Inputs         []string // globs of the others that it reads; nil for all under Root
	Image          string   // "" to run on the host
	Command, Fetch []string
	Output         string // from Root
}

// Pinned reports whether the indexer runs in an image that is named by its
// digest. Any other needs the user's trust.
func (x *Indexer) Pinned() bool { return strings.Contains(x.Image, "@sha256:") }

func (c *Config) addIndexers(node ast.Node) error {
	for _, item := range items(node) {
		x := Indexer{Line: lineOf(item)}
		err := keys{
			"name":    scalar(&x.Name, parseName),
			"root":    scalar(&x.Root, parseLocal),
			"files":   list(&x.Files, parseGlob),
			"inputs":  list(&x.Inputs, parseGlob),
			"image":   scalar(&x.Image, parseImage),
			"command": command(&x.Command),
			"fetch":   command(&x.Fetch),
			"output":  scalar(&x.Output, parseLocal),
		}.read(item)
		x.Root, x.Output = cmp.Or(x.Root, "."), cmp.Or(x.Output, "index.scip")
		switch {
		case err != nil:
			return err
		case x.Name == "" || len(x.Files) == 0 || len(x.Command) == 0:
			return errorAt(item, "an indexer needs `name`, `files` and `command`")
		case slices.ContainsFunc(c.Indexers, func(other Indexer) bool { return other.Name == x.Name && other.Root == x.Root }):
			return errorAt(item, "there is already an indexer %q in %q", x.Name, x.Root)
		}
		c.Indexers = append(c.Indexers, x)
	}
	return nil
}

// command takes a list as it is, and gives a line to sh unless it is plain words.
func command(to *[]string) func(ast.Node) error {
	return func(node ast.Node) error {
		if block, ok := node.(*ast.LiteralNode); ok {
			*to = []string{"sh", "-ec", block.Value.Value}
			return nil
		}
		if _, ok := node.(*ast.SequenceNode); ok {
			return list(to, asIs)(node)
		}
		return scalar(to, func(line string) ([]string, error) {
			words := strings.Fields(line)
			if strings.ContainsAny(line, "|&;<>()$`\\\"'*?[~#\n") || len(words) > 0 && strings.Contains(words[0], "=") {
				return []string{"sh", "-ec", line}, nil
			}
			return words, nil
		})(node)
	}
}

func parseName(s string) (string, error) {
	if !isWord(strings.ReplaceAll(s, "-", "_")) {
		return "", fmt.Errorf("%q is not a name, such as scala or scip-ruby", s)
	}
	return strings.ToLower(s), nil
}

func parseLocal(s string) (string, error) {
	clean := path.Clean(strings.ReplaceAll(s, `\`, "/"))
	if !fs.ValidPath(clean) || strings.Contains(clean, ":") {
		return "", fmt.Errorf("%q is not a relative path that stays inside its folder", s)
	}
	return clean, nil
}

// parseImage keeps an image from passing for a flag of the engine.
func parseImage(s string) (string, error) {
	name, digest, pinned := strings.Cut(s, "@sha256:")
	if !isWord(name[:min(1, len(name))]) || strings.ContainsAny(name, "@ \t") ||
		pinned && (len(digest) != 64 || strings.Trim(digest, "0123456789abcdef") != "") {
		return "", fmt.Errorf("%q is not an image, such as registry.example.com/team/indexer@sha256:…, with all 64 digits", s)
	}
	return s, nil
}
