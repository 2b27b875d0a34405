package routes

import (
	"bytes"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
)

// environmentHolders returns what has a function of this name that takes an
// environment key, or a map of them.
func environmentHolders(name string) string {
	switch name {
	case "Getenv", "LookupEnv", "Setenv", "Unsetenv", "getenv", "environ":
		return "os System"
	case "env":
		return "process Deno Bun"
	}
	return ""
}

func isEnvironment(name *values.Value) bool {
	holders := environmentHolders(name.Name())
	if holders == "" {
		return false
	}
	s := name.Symbol()
	return name.Receiver().Is(holders) || bytes.HasSuffix(name.File.Text[:name.Start], []byte("import.meta.")) || s != nil && s.Path == graph.ExternalPrefix+"os"
}

// readEnvironment finds the key in getenv("A"), environ["A"], environ.get("A") and env.A.
func (x *finder) readEnvironment(name *values.Value) {
	at, key := name, ""
	switch {
	case isEnvironment(name):
		key = name.Arg(0).Text()
	case !isEnvironment(name.Receiver()) || name.Receiver().IsCall():
	case name.IsCall():
		at, key = name.Receiver(), name.Arg(0).Text()
	default:
		at, key = name.Receiver(), name.Name()
	}
	if key != "" && !strings.Contains(key, values.Hole) {
		x.found = append(x.found, signalAt(at, graph.UsesEnv, key, ""))
	}
}
