package walk

import (
	"bytes"
	"path/filepath"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/notebook"
	"example.com/codegraph/internal/text"
)

// readNotebook applies the limit to what is left of a notebook without its outputs.
func (w *Walker) readNotebook(path string, limit int64) (Content, error) {
	c, err := w.read(path, notebook.Largest, func(data []byte) ([]byte, bool) { return decodeFile(path, data) })
	if int64(len(c.Text)) > limit {
		c.Text, c.TooLarge = nil, true
	}
	return c, err
}

// decodeFile is [text.Decode], and drops a notebook's outputs, which may be large and may be private.
func decodeFile(path string, data []byte) (_ []byte, isText bool) {
	clean, isText := text.Decode(data)
	if isText && (language.OfPath(path).Notebook || isNotebookCopy(path, clean)) {
		clean = notebook.WithoutOutputs(clean)
	}
	return clean, isText
}

// isNotebookCopy recognises one under a name such as a.ipynb.orig or A.IPYNB, which is only text.
func isNotebookCopy(path string, text []byte) bool {
	return strings.Contains(strings.ToLower(filepath.Base(path)), ".ipynb") && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
}
