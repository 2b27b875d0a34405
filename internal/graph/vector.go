package graph

// Keys of [Graph.Meta] in a graph that has vectors. A value is the hash of a
// model's files, then a space and its name on the hub, if it has one.
const (
	MetaEmbedder = "embedder" // the model that made the vectors
	MetaReranker = "reranker" // the cross-encoder that orders the best matches; may be absent
)

// A Vector stands for what a symbol means. Only its direction counts.
type Vector struct {
	Symbol Key
	Values []int8
}
