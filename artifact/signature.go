package artifact

import (
	"bytes"
	"regexp"
	"slices"
)

// What each text format of `cg export` starts with. None spans a line end, which a checkout may change.
const (
	HTMLStart    = "<!doctype html><!-- Written by cg export. -->"
	GraphMLStart = `<?xml version="1.0" encoding="UTF-8"?><!-- Written by cg export. -->`
	DOTStart     = "digraph cg { // Written by cg export."
	MermaidStart = "%% Written by cg export."
)

// SQLiteID is the application_id in the header of an exported database.
const SQLiteID = "cgex"

// JSON has no comments, so an export is known by its first fields.
var jsonStart = regexp.MustCompile(`^\{"digest":"sha256:[0-9a-f]{64}","nodes":\[`)

// IsOutput reports whether the file that starts with these bytes is an artifact or an
// export. Indexing leaves those out, whatever their names.
func IsOutput(start []byte) bool {
	return hasAt(start, 8, signature) && hasAt(start, 0, frameMagic) || IsExport(start)
}

// IsExport reports whether `cg export` wrote the file that starts with these bytes.
func IsExport(start []byte) bool {
	const sqliteIDOffset = 68
	startsWith := func(mark string) bool { return hasAt(start, 0, mark) }
	return startsWith(sqliteMagic) && hasAt(start, sqliteIDOffset, SQLiteID) || jsonStart.Match(start) ||
		slices.ContainsFunc([]string{HTMLStart, GraphMLStart, DOTStart, MermaidStart}, startsWith)
}

func hasAt(data []byte, offset int, mark string) bool {
	return bytes.HasPrefix(data[min(offset, len(data)):], []byte(mark))
}
