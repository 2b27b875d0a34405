package graphdb

import "example.com/codegraph/internal/graph"

// imprecise is spelled out, since SQLite takes a partial index only for a query
// that repeats its condition.
const imprecise = "tier != '" + string(graph.TierPrecise) + "'"

// shortcuts are the indexes that a graph may lack. Each spares a common question
// the reading of a whole table, and changes no answer.
var shortcuts = []string{
	`CREATE INDEX files_imprecise ON files(language, key, cause) WHERE ` + imprecise,
	`CREATE INDEX symbols_by_parent ON symbols(parent)`,
}
