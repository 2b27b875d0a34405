package graphdb

// shortcuts are the indexes that a graph may lack. Each spares a common question
// the reading of a whole table, and changes no answer.
var shortcuts = []string{
	`CREATE INDEX symbols_by_parent ON symbols(parent)`,
}
