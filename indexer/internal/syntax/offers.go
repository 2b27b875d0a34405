package syntax

// An Offer passes a name on to other packages, in a language without [File.Exports]:
// Rust's pub use, an entry of Python's __all__, or the name that Kotlin gives a declaration for Java.
type Offer struct {
	Name  string // or [graph.ExportAll]
	Value ExprID // zero if it is not known
	In    DeclID // the inline module or the class that makes it
	At    ExprID // the module that has the name, if that is another file
}
