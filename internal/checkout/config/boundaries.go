package config

import (
	"fmt"
	"path"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"example.com/codegraph/internal/graph"
)

func (c *Config) addBoundaries(node ast.Node) error {
	for _, item := range items(node) {
		rule, tests := graph.Boundary{Source: fmt.Sprintf("%s:%d", c.File, lineOf(item))}, new(false)
		err := keys{
			"from":   list(&rule.From, parseOwnPath),
			"except": list(&rule.Except, parseOwnPath),
			"deny":   list(&rule.Deny, parseUsedPath),
			"allow":  list(&rule.Allow, parseUsedPath),
			"tests":  scalar(&tests, parseBool),
			"reason": scalar(&rule.Reason, asIs),
		}.read(item)
		if err != nil {
			return err
		}
		if len(rule.From) == 0 || len(rule.Deny) == 0 {
			return errorAt(item, "a boundary needs both `from` and `deny`, as in {from: core, deny: ui}")
		}
		rule.Tests = *tests
		c.Boundaries = append(c.Boundaries, rule)
	}
	return nil
}

func parseOwnPath(s string) (string, error) {
	if strings.HasPrefix(s, graph.ExternalPrefix) {
		return "", fmt.Errorf("%q is outside the repository, so it can stand only in `deny` or `allow`", s)
	}
	return parseUsedPath(s)
}

// parseUsedPath takes "./ui/", "/ui" and "ui" alike, and "." for everything.
func parseUsedPath(s string) (string, error) {
	if strings.HasPrefix(s, "!") {
		return "", fmt.Errorf("%q: a glob cannot be negated here; use `allow` or `except`", s)
	}
	if _, err := parseGlob(s); err != nil {
		return "", err
	}
	s = path.Clean("./" + s)
	if s == "." {
		return "**", nil
	}
	return s, nil
}
