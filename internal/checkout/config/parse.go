package config

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"example.com/codegraph/internal/text/limit"
)

// keys maps each key of a mapping to what reads its value.
type keys map[string]func(ast.Node) error

func (c *Config) keys() keys {
	k := c.Defaults.keys()
	k["$schema"] = func(ast.Node) error { return nil } // for editors
	k["include"] = list(&c.Include, parseGlob)
	k["exclude"] = list(&c.Exclude, parseGlob)
	k["output"] = scalar(&c.Output, asIs)
	k["max_file_size"] = scalar(&c.MaxFileSize, parseSize)
	k["platform"] = each(c.setPlatform)
	k["boundaries"] = c.addBoundaries
	k["units"] = c.addUnits
	k["indexers"] = c.addIndexers
	k["with"] = c.addOthers
	return k
}

func (s *UnitSettings) keys() keys {
	return keys{
		"tags":    list(&s.Tags, parseTag),
		"fetch":   scalar(&s.Fetch, parseBool),
		"timeout": scalar(&s.Timeout, parseDuration),
		"indexer": list(&s.Official, parseIndexer),
	}
}

func (c *Config) addUnits(node ast.Node) error {
	for _, item := range items(node) {
		rule := UnitRule{Line: lineOf(item)}
		k := rule.keys()
		k["root"] = scalar(&rule.Root, func(s string) (string, error) { return parseGlob(path.Clean("./" + s)) })
		k["language"] = scalar(&rule.Language, func(s string) (string, error) { return strings.ToLower(s), nil })
		k["skip"] = scalar(&rule.Skip, parseBool)
		if err := k.read(item); err != nil {
			return err
		}
		c.Units = append(c.Units, rule)
	}
	return nil
}

// A lineError is a fault at a known line.
type lineError struct {
	line int
	text string
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %s", e.line, e.text) }

func errorAt(node ast.Node, format string, args ...any) error {
	return &lineError{lineOf(node), fmt.Sprintf(format, args...)}
}

func lineOf(node ast.Node) int { return node.GetToken().Position.Line }

// parse reads JSON as well, which YAML includes.
func (c *Config) parse(data []byte) error {
	if err := limit.YAML(data); err != nil {
		return fmt.Errorf("%s:%w", c.File, err)
	}
	file, err := parser.ParseBytes(data, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return fmt.Errorf("%s:%s", c.File, ExplainSyntax(data, syntax))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	for _, doc := range file.Docs {
		if isEmpty(doc.Body) {
			continue
		}
		if err := c.keys().read(doc.Body); err != nil {
			return fmt.Errorf("%s:%w", c.File, err)
		}
	}
	c.Sum = sumOf(data, file.Docs)
	return nil
}

// ExplainSyntax words a fault in YAML or JSON as "LINE: CAUSE". It names the usual
// mistakes of typing and pasting, which the parser's own words do not.
func ExplainSyntax(data []byte, fault yaml.Error) string {
	number, cause := fault.GetToken().Position.Line, fault.GetMessage()
	lines := strings.Split(string(data), "\n")
	line := lines[min(max(number, 1), len(lines))-1]
	switch start := strings.TrimSpace(line); {
	case strings.HasPrefix(start, "```"):
		cause = "remove the fence of Markdown around the text"
	case strings.HasPrefix(start, "//"), strings.HasPrefix(start, "/*"):
		cause = `a comment must start with "#"`
	case strings.Contains(line, "\u00a0"):
		cause = "a no-break space stands where a plain one belongs"
	case strings.Contains(cause, "'\t'"):
		cause = "indent with spaces, not with tabs"
	}
	return fmt.Sprintf("%d: %s", number, cause)
}

func isEmpty(node ast.Node) bool {
	return node == nil || node.Type() == ast.NullType || node.Type() == ast.CommentType || node.Type() == ast.DirectiveType
}

func (k keys) read(node ast.Node) error {
	mapping, ok := node.(ast.MapNode)
	if !ok {
		return errorAt(node, "expected keys with values, as in `timeout: 10m`")
	}
	for entry := mapping.MapRange(); entry.Next(); {
		written := entry.Key().GetToken().Value
		name := strings.ToLower(strings.TrimSpace(written))
		read, ok := k[name]
		if !ok {
			return errorAt(entry.Key(), "unknown key %q; the nearest known key is %q", written, k.nearest(name))
		}
		if isEmpty(entry.Value()) {
			continue
		}
		if err := read(entry.Value()); err != nil {
			return err
		}
	}
	return nil
}

// nearest returns the key that shares the most pairs of letters with name. That
// finds "max_file_size" for "maxsize" as well as "exclude" for "exlude".
func (k keys) nearest(name string) string {
	likeness := func(key string) int {
		padded, shared := " "+name+" ", 0
		for i := range len(padded) - 1 {
			if strings.Contains(" "+key+" ", padded[i:i+2]) {
				shared++
			}
		}
		return 1000 * shared / (len(key) + len(name))
	}
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(k)), func(key string) bool { return key[0] == '$' })
	return slices.MaxFunc(known, func(a, b string) int { return likeness(a) - likeness(b) })
}

// items lets one value stand for a list of one.
func items(node ast.Node) []ast.Node {
	if seq, ok := node.(*ast.SequenceNode); ok {
		return slices.DeleteFunc(slices.Clone(seq.Values), isEmpty)
	}
	return []ast.Node{node}
}

// each reads a single value as text, whatever type YAML gives it.
func each(use func(string) error) func(ast.Node) error {
	return func(node ast.Node) error {
		switch node.(type) {
		case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		case *ast.AliasNode, *ast.AnchorNode, *ast.TagNode:
			return errorAt(node, "put quotes around a value that starts with *, & or !")
		default:
			return errorAt(node, "expected a single value")
		}
		if err := use(strings.TrimSpace(node.GetToken().Value)); err != nil {
			return errorAt(node, "%v", err)
		}
		return nil
	}
}

func scalar[T any](to *T, parse func(string) (T, error)) func(ast.Node) error {
	return each(func(s string) (err error) {
		*to, err = parse(s)
		return err
	})
}

func list(to *[]string, parse func(string) (string, error)) func(ast.Node) error {
	return func(node ast.Node) error {
		values := items(node)
		*to = make([]string, len(values))
		for i, item := range values {
			if err := scalar(&(*to)[i], parse)(item); err != nil {
				return err
			}
		}
		return nil
	}
}
