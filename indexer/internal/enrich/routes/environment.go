package routes

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/phrase"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

func mayUseEnvironment(text []byte) bool {
	return slices.ContainsFunc([]string{"etenv(", "Unsetenv(", "LookupEnv(", "environ[", "environ.", ".env"}, func(s string) bool {
		return bytes.Contains(text, []byte(s))
	})
}

// isEnvironment reports whether a name is a function that takes an environment
// key, or a map of them.
func isEnvironment(name phrase.Expr) bool {
	var holders string
	switch name.Name() {
	case "Getenv", "LookupEnv", "Setenv", "Unsetenv", "getenv", "environ":
		holders = "os System"
	case "env":
		holders = "process meta Deno Bun"
	default:
		return false
	}
	s := name.Symbol()
	return lexical.Among(name.Receiver().Name(), holders) || s != nil && s.Path == graph.ExternalPrefix+"os"
}

func (x *finder) readEnvironment(name phrase.Expr) {
	if !isEnvironment(name) {
		return
	}
	var keys []string
	next := name.Next()
	member, called := next.Next().Called()
	switch {
	case next.Is("(", "["):
		keys = append(keys, phrase.Call{Args: next.Group()}.Arg(0).Text())
	case next.Is(".", "?.") && called:
		keys = append(keys, member.Arg(0).Text())
	case next.Is(".", "?."):
		keys = append(keys, next.Next().Name())
	case name.Receiver().Previous().Is("="): // const {A, B} = process.env
		for _, item := range name.Receiver().Previous().Previous().Brackets().Items() {
			for key := range item.Words() {
				if !key.Previous().Is(".") {
					keys = append(keys, key.Name())
				}
				break
			}
		}
	}
	for _, key := range keys {
		if key != "" && !strings.Contains(key, phrase.Hole) {
			x.found = append(x.found, signalAt(name, graph.UsesEnv, key, ""))
		}
	}
}
