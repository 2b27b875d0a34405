package apidiff

import (
	"cmp"

	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/language/header"
)

// A Summary lists the changes to the public API that break its users, and those that may.
type Summary struct {
	Breaking, MayBreak []Row
	Notes              []string
}

// A Row is a break, at its symbol as that is now, or as it was if it is gone.
type Row struct {
	Name         string `json:"name"`
	Change       Cause  `json:"change"`
	Reason       string `json:"reason"`
	ID           string `json:"id"`
	File         string `json:"file"`
	Line         int32  `json:"line"`
	Signature    string `json:"signature,omitempty"`
	OldSignature string `json:"old_signature,omitempty"`
}

// Between compares two graphs.
func Between(before, after *graphdb.DB) (*Report, error) {
	was, errOld := Read(before)
	is, errNew := Read(after)
	if err := cmp.Or(errOld, errNew); err != nil {
		return nil, err
	}
	was.bySignatures, is.bySignatures = is.lacksSource(), was.lacksSource()
	return Compare(was, is)
}

// Summary leaves out what is private.
func (r *Report) Summary() *Summary {
	s := &Summary{Breaking: []Row{}, MayBreak: []Row{}, Notes: r.Notes}
	for _, b := range r.Breaks {
		switch {
		case b.Private:
		case b.Verdict == header.Breaks:
			s.Breaking = append(s.Breaking, b.row())
		default:
			s.MayBreak = append(s.MayBreak, b.row())
		}
	}
	return s
}

func (b *Break) row() Row {
	at := b.Old
	row := Row{Name: b.Name, Change: b.Cause, Reason: b.Reason}
	if b.New != nil && !b.New.External() {
		at, row.Signature = b.New, b.New.Signature
	}
	if b.Cause != Required {
		row.OldSignature = b.Old.Signature
	}
	row.ID, row.File, row.Line = at.ID(), at.Path, max(at.Line, 1)
	return row
}
