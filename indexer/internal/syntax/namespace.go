package syntax

// A Namespace is a stretch of a file whose declarations go by a dotted name
// that any file can add to: a package, a namespace, or "" for the global one.
type Namespace struct {
	Name       string
	Start, End int32
	Decls      []DeclID
}

// OpenNamespace starts a namespace that lasts until an offset. Its name is
// whole, not relative to the one around it.
func (b *Builder) OpenNamespace(name string, start, end int32) {
	b.Namespaces = append(b.Namespaces, Namespace{Name: name, Start: start, End: end})
}

// Publish lets other files find a declaration in the namespace that it stands in.
func (b *Builder) Publish(d DeclID) {
	i := b.namespaceAt(b.Decls[d].Pos)
	if i < 0 {
		i = 0
		b.Namespaces = append([]Namespace{{End: int32(len(b.Text)) + 1}}, b.Namespaces...)
	}
	b.Namespaces[i].Decls = append(b.Namespaces[i].Decls, d)
}

// NamespaceAt returns the name of the innermost namespace around an offset.
func (f *File) NamespaceAt(offset int32) string {
	if i := f.namespaceAt(offset); i >= 0 {
		return f.Namespaces[i].Name
	}
	return ""
}

func (f *File) namespaceAt(offset int32) int {
	i := len(f.Namespaces) - 1
	for i >= 0 && (offset < f.Namespaces[i].Start || offset >= f.Namespaces[i].End) {
		i--
	}
	return i
}
