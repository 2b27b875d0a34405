package graph

// A Likeness says that two functions have much the same tokens, names and
// literals apart. It is stored in both directions.
type Likeness struct {
	Symbol, Other Key
	Percent       int32 // the share of their runs of tokens that both have
	Tokens        int32 // of Symbol
}

// A CoChange says that commits changed two files together. It is stored in both
// directions, and with File as Other it counts all the commits that changed the file.
type CoChange struct {
	File, Other FileKey
	Commits     int32
}

// MetaHistory is the key of [Graph.Meta] that holds how many commits were read, if any were.
const MetaHistory = "history"
