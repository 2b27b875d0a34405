// Package lazyregexp compiles a regular expression on first use, so that a
// query, which uses none, does not wait for them when the program starts.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that gives the compiled pattern.
func New(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
