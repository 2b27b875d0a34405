// Package notebook reads a Jupyter notebook as Python in which each name has the offset
// that it has in the file. So a parser needs no map, and a row names a place to edit.
//
//	the file   "source": ["x = f(\"a\")\n", "%time g(x)"]
//	its code              x = f( "a" )     0
//
// What is not Python, as the magic here, is left to a search for words.
package notebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// A Span is a range of bytes.
type Span struct{ Start, End int }

// A Notebook is the code of one.
type Notebook struct {
	Code    []byte // as long as the file, and blank where that is not Python
	Cells   []Span // the sources of its code cells, in order
	Foreign []Span // the code that is not Python, in order
}

// Read takes a notebook apart. One that is damaged, or older than format 4, is foreign as a whole.
func Read(text []byte) *Notebook {
	n := &Notebook{Code: bytes.Repeat([]byte(" "), len(text))}
	var file struct {
		Cells    []struct{}
		Metadata struct {
			Kernelspec struct{ Language string }
			Info       struct{ Name string } `json:"language_info"`
		}
	}
	if json.Unmarshal(text, &file) != nil || file.Cells == nil {
		n.Cells, n.Foreign = []Span{{0, len(text)}}, []Span{{0, len(text)}}
		return n
	}
	kernel := strings.ToLower(cmp.Or(file.Metadata.Kernelspec.Language, file.Metadata.Info.Name))
	for _, source := range codeCells(text) {
		whole := Span{source[0].Start, source[len(source)-1].End}
		n.Cells = append(n.Cells, whole)
		if code := decode(text, source); kernel != "" && !strings.Contains(kernel, "python") || code.isForeign() {
			n.Foreign = append(n.Foreign, whole)
		} else {
			n.Foreign = append(n.Foreign, code.takeMagics()...)
			code.place(n.Code, whole)
		}
	}
	return n
}

// codeCells returns the strings of the source of each code cell that has any. The text is valid JSON.
func codeCells(text []byte) (cells [][]Span) {
	const inFile, inCell = 1, 3 // depths
	var source []Span
	var section, field string
	depth, isCode := 0, false
	for t := range tokens(text) {
		switch sign, key := text[t.Start], keyAt(text, t); {
		case sign == '[' || sign == '{':
			depth++
		case sign == ']' || sign == '}':
			depth--
			if depth < inCell && isCode && source != nil {
				cells = append(cells, source)
			}
			if depth < inCell {
				source, field, isCode = nil, "", false
			}
		case key != "" && depth == inFile:
			section = key
		case key != "" && depth == inCell:
			field = key
		case section != "cells":
		case field == "cell_type":
			isCode = string(text[t.Start:t.End]) == `"code"`
		case field == "source":
			source = append(source, t)
		}
	}
	return cells
}
