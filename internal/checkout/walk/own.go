package walk

import (
	"bytes"
	"regexp"
)

// ArtifactSignature follows an artifact's first eight bytes. By it a walk knows cg's own output.
const ArtifactSignature = "cg-graph"

// What each text format of `cg export` starts with. None spans a line end, which a checkout may change.
const (
	HTMLStart    = "<!doctype html><!-- Written by cg export. -->"
	GraphMLStart = `<?xml version="1.0" encoding="UTF-8"?><!-- Written by cg export. -->`
	DOTStart     = "digraph cg { // Written by cg export."
	MermaidStart = "%% Written by cg export."
)

// SQLiteID is the application_id in the header of an exported database.
const SQLiteID = "cgex"

const sqliteIDOffset = 68

// JSON has no comments, so an export is known by its first fields.
var jsonStart = regexp.MustCompile(`^\{"digest":"sha256:[0-9a-f]{64}","nodes":\[`)

func hasAt(data []byte, offset int, mark string) bool {
	return bytes.HasPrefix(data[min(offset, len(data)):], []byte(mark))
}

// isOwnBinary recognises an artifact or an exported database by its first bytes.
func isOwnBinary(data []byte) bool { return hasAt(data, 8, ArtifactSignature) || isOwnDatabase(data) }

func isOwnDatabase(data []byte) bool {
	return hasAt(data, 0, "SQLite format 3\x00") && hasAt(data, sqliteIDOffset, SQLiteID)
}

// IsExport reports whether `cg export` wrote the file that starts with these bytes.
func IsExport(start []byte) bool { return isOwnDatabase(start) || isOwnText(start) }

// isOwnText recognises any other export by its first characters.
func isOwnText(text []byte) bool {
	for _, start := range []string{HTMLStart, GraphMLStart, DOTStart, MermaidStart} {
		if bytes.HasPrefix(text, []byte(start)) {
			return true
		}
	}
	return bytes.HasPrefix(text, []byte(`{"digest"`)) && jsonStart.Match(text)
}
