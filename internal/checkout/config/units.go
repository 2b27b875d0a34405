package config

import (
	"cmp"

	"github.com/bmatcuk/doublestar/v4"
)

// Matches reports whether the rule applies to a unit.
func (r UnitRule) Matches(root, language string) bool {
	return (r.Root == "" || doublestar.MatchUnvalidated(r.Root, root)) && (r.Language == "" || r.Language == language)
}

// ForUnit returns a unit's settings. A later rule wins over an earlier one.
func (c *Config) ForUnit(root, language string) UnitSettings {
	s := c.Defaults
	for _, rule := range c.Units {
		if !rule.Matches(root, language) {
			continue
		}
		if rule.Tags != nil {
			s.Tags = rule.Tags
		}
		s.Fetch = cmp.Or(rule.Fetch, s.Fetch)
		s.Timeout = cmp.Or(rule.Timeout, s.Timeout)
		s.Skip = cmp.Or(rule.Skip, s.Skip)
	}
	return s
}
