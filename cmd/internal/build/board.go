package build

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"
)

// A board keeps a few live lines at the foot of a terminal. The progress
// libraries would do that too, but their start-up cost would fall on every query.
type board struct {
	out   io.Writer
	rows  func() int
	drawn int
}

// newBoard returns nil unless out is a terminal that understands escapes.
func newBoard(out io.Writer) *board {
	file, ok := out.(*os.File)
	plain := os.Getenv("TERM") == "dumb" || runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == ""
	if !ok || plain || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return &board{out: out, rows: func() int {
		if _, rows, err := term.GetSize(int(file.Fd())); err == nil && rows > 0 {
			return rows
		}
		return 24
	}}
}

// draw replaces the live lines with text, which stays, and then with live.
func (b *board) draw(text string, live []string) {
	const (
		up     = "\x1b[%dA"
		erase  = "\r\x1b[J"
		noWrap = "\x1b[?7l" // a wrapped line would spoil the count
		wrap   = "\x1b[?7h"
	)
	var frame strings.Builder
	if b.drawn > 0 {
		fmt.Fprintf(&frame, up+erase, b.drawn)
	}
	frame.WriteString(text)
	b.drawn = min(len(live), b.rows()-1)
	for _, line := range live[:b.drawn] {
		frame.WriteString(noWrap + line + wrap + "\n")
	}
	fmt.Fprint(b.out, frame.String())
}
