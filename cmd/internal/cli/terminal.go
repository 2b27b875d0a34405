package cli

import (
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Printable keeps a repository's names and an indexer's log from steering the terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// OneLine is [Printable] for text that must also stay on its line.
func OneLine(s string) string {
	return Printable(strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(s))
}

// The styles of [Paint], as SGR codes.
const (
	bold    = "1"
	red     = "1;31"
	green   = "32"
	yellow  = "33"
	magenta = "35"
)

// Paint colours a reply or a message if it goes to a terminal and NO_COLOR is not set.
func Paint(to io.Writer, text string) string {
	file, ok := to.(*os.File)
	if !ok || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" || !term.IsTerminal(int(file.Fd())) {
		return text
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		style, end := styleOf(strings.TrimSuffix(line, "\n"), b.Len() == 0)
		if end > 0 {
			line = "\x1b[" + style + "m" + line[:end] + "\x1b[0m" + line[end:]
		}
		b.WriteString(line)
	}
	return b.String()
}

// styleOf goes by the shapes that all replies share, and styles the start of a line.
func styleOf(line string, first bool) (style string, end int) {
	word, _, more := strings.Cut(strings.TrimLeft(line, " "), " ")
	indent := len(line) - len(strings.TrimLeft(line, " "))
	switch {
	case word == "cg:" || word == "cg-serve:":
		return red, len(word)
	case word == "note:" || word == "warning:" || word == "remedy:":
		return yellow, indent + len(word)
	case word != "" && '0' <= word[0] && word[0] <= '9' && indent > 0:
		return green, indent + len(word) - len(strings.TrimLeft(word, "0123456789-"))
	case indent == 0 && !more:
		return magenta, len(line)
	case first:
		return bold, len(line)
	}
	return "", 0
}
