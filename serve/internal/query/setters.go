package query

import (
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/text/lines"
)

// WithoutSetterSign returns the size of Ruby's size=, as an assignment writes it. Any other name, also ==, stays as it is.
func WithoutSetterSign(name string) string {
	rest := strings.TrimSuffix(name, "=")
	if last, _ := utf8.DecodeLastRuneInString(rest); rest == "" || !lines.InName(last) {
		return name
	}
	return rest
}

// IsSetter reports whether a name is that of a method which an assignment calls.
func IsSetter(name string) bool { return WithoutSetterSign(name) != name }
