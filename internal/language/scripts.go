package language

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/language/lexical"
)

// OfFile is [OfPath], but a file with no extension goes by the program in its first line.
func OfFile(file string, text []byte) *Language {
	command, isScript := bytes.CutPrefix(text, []byte("#!"))
	if !isScript || path.Ext(file) != "" {
		return OfPath(file)
	}
	command, _, _ = bytes.Cut(command, []byte("\n"))
	words := strings.Fields(string(command))
	program := slices.IndexFunc(words, func(word string) bool {
		return !lexical.Among(path.Base(word), "env npx") && word[0] != '-' && !strings.Contains(word, "=")
	})
	if program < 0 {
		return &unknown
	}
	name := strings.TrimRight(path.Base(words[program]), "0123456789.")
	return find(func(l *Language) bool { return name != "" && lexical.Among(name, l.Interpreters) })
}
