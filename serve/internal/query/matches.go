package query

import (
	"bytes"
	"path"
	"slices"
	"unicode"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
)

// A spot is where a name starts.
type spot struct {
	file      graph.FileKey
	line, col int32
}

func spotOf(r *Row) spot { return spot{r.File.Key, r.Line, r.Col} }

// A match is a place where a text spells a name as a whole word.
type match struct {
	spot
	prose  bool // in a comment, a string or a document
	dotted bool // after a dot, as a member is
	keyed  bool // before ":" or "=", as the key of a literal or an argument is
}

// matchesIn returns the matches of a name in a file as it was indexed.
func (v *View) matchesIn(file *graph.File, name string) (all []match) {
	source := v.IndexedText(file.Key).Bytes
	inProse := dialectOf(file).inProse(source)
	line, counted := int32(1), 0
	for at := 0; name != ""; at += len(name) {
		i := bytes.Index(source[at:], []byte(name))
		if i < 0 {
			break
		}
		at += i
		before, _ := utf8.DecodeLastRune(source[:at])
		rest := source[at+len(name):]
		if after, _ := utf8.DecodeRune(rest); IsNameRune(before) || IsNameRune(after) {
			continue
		}
		line, counted = line+int32(bytes.Count(source[counted:at], []byte("\n"))), at
		col := utf8.RuneCount(source[bytes.LastIndexByte(source[:at], '\n')+1:at]) + 1
		all = append(all, match{
			spot:   spot{file.Key, line, int32(col)},
			prose:  file.Tier == graph.TierText || inProse(at),
			dotted: before == '.' && !bytes.HasSuffix(source[:at], []byte("...")),
			keyed:  len(rest) > 1 && (rest[0] == ':' || rest[0] == '=') && rest[1] != '=',
		})
	}
	return all
}

// IsNameRune reports whether a character can be part of an identifier.
func IsNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// filesHolding returns the files whose indexed text holds a string.
func (v *View) filesHolding(text string) (files []*graph.File) {
	keys, err := v.DB.FilesHolding(text)
	v.Check(err)
	for _, key := range keys {
		files = append(files, v.File(key))
	}
	return files
}

// matchRow returns the row of a match that the graph does not tie to a symbol.
func (v *View) matchRow(m match, named graph.Key) Row {
	file := v.File(m.file)
	return Row{
		File: file, Line: m.line, Col: m.col, From: m.line, To: m.line,
		Symbol: file.Symbol, Used: named, Use: graph.UseMention, Confidence: graph.Inferred,
	}
}

// NewText returns the lines written since indexing that spell a target's name,
// those of code apart from the comments, strings and documents.
func (v *View) NewText(t Target) (code, prose []Row) {
	for _, row := range v.Mentions(t) {
		text := v.Text(row.File)
		offset := len(text.Range(1, row.Line)) - len(text.Line(row.Line)) + len(string([]rune(string(text.Line(row.Line)))[:row.Col-1]))
		if like := v.sameKind(row.File); !like.IsCode() || dialectOf(like).inProse(text.Bytes)(offset) {
			prose = append(prose, row)
		} else {
			code = append(code, row)
		}
	}
	return OnePerLine(code), OnePerLine(prose)
}

// sameKind returns a file, or for a new one, whose language is not known yet,
// an indexed file with its extension.
func (v *View) sameKind(file *graph.File) *graph.File {
	if file.Key == 0 {
		files := v.Files()
		if i := slices.IndexFunc(files, func(f graph.File) bool { return path.Ext(f.Path) == path.Ext(file.Path) }); i >= 0 {
			return &files[i]
		}
	}
	return file
}

// splitAt returns a spot's line, in two at its column. With no source, both are empty.
func (v *View) splitAt(at spot) (before, from []byte) {
	line := v.IndexedText(at.file).Line(at.line)
	from = line
	for range at.col - 1 {
		_, size := utf8.DecodeRune(from)
		from = from[size:]
	}
	return line[:len(line)-len(from)], from
}

// qualified reports whether a dot comes before the name at a spot.
func (v *View) qualified(at spot) bool {
	before, _ := v.splitAt(at)
	return bytes.HasSuffix(before, []byte(".")) && !bytes.HasSuffix(before, []byte("..."))
}
