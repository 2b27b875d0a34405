package viewer

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdiff"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
)

const moved graphdiff.How = "moved"

// A change is a file or a symbol that differs from the base.
type change struct {
	Path   string        `json:"path"`
	ID     string        `json:"id"`
	Kind   graph.Kind    `json:"kind"`
	Test   bool          `json:"test,omitempty"`
	How    graphdiff.How `json:"how"`
	Before graph.FileKey `json:"before,omitempty"` // its file in the base
	Was    [2]int32      `json:"was,omitzero"`     // its first and last line there, with its comment
}

func (s *site) changes() (changes []change) {
	files, err := graphdiff.Compare(s.base, s.DB.Local.DB)
	s.Check(err)
	for _, f := range files {
		own := change{Path: f.Path(), ID: f.Path(), Kind: graph.KindFile, How: graphdiff.Body}
		switch {
		case f.New == nil && s.only == nil && f.Old.IsCode():
			own.How = graphdiff.Removed
		case f.New == nil || !s.shown[f.New.Key]:
			continue
		case f.Old == nil:
			own.How = graphdiff.Added
		case f.Old.Path != f.New.Path:
			own.How = moved
		}
		if f.Old != nil {
			own.Before, own.Was, own.Test = f.Old.Key, [2]int32{1, int32(f.Old.Lines)}, isTest(f.Old)
		}
		if f.New != nil {
			own.Test = isTest(f.New)
		}
		changes = append(changes, own)
		for _, c := range f.Symbols {
			inner := own
			inner.How, inner.Was = c.How, [2]int32{}
			if c.Old != nil {
				inner.ID, inner.Kind, inner.Was = c.Old.ID(), c.Old.Kind, [2]int32{c.Old.StartLine, c.Old.EndLine}
				if f.Lines != nil {
					inner.Was[0] = f.Lines.Old.CommentAbove(c.Old.StartLine)
				}
			}
			if c.New != nil {
				inner.ID, inner.Kind = c.New.ID(), c.New.Kind
			}
			if c.New == nil || s.has(c.New) {
				changes = append(changes, inner)
			}
		}
	}
	return changes
}

// An oldText is a file as the base has it, and how that became today's file at its path.
type oldText struct {
	text
	Hunks [][4]int32 `json:"hunks,omitempty"` // as in [linediff.Hunk]
}

func (s *site) before(key graph.FileKey) (*oldText, error) {
	files, err := s.base.FilesAmong([]graph.FileKey{key})
	if !s.Check(err) || len(files) == 0 {
		return nil, errNoChunk
	}
	data, err := s.base.Text(key)
	s.Check(err)
	old := &oldText{text: textOf(&files[0], data)}
	if today := s.FileSymbol(files[0].Path); today != nil && (data != nil || files[0].Lines == 0) {
		for _, h := range linediff.Of(files[0].Language, lines.Of(data), s.IndexedText(today.File)).Hunks {
			old.Hunks = append(old.Hunks, [4]int32{h.Old, h.OldEnd, h.New, h.NewEnd})
		}
	}
	return old, nil
}

// filesBefore returns the files of the base that some changes refer to.
func filesBefore(changes []change) (keys []graph.FileKey) {
	for _, c := range changes {
		if c.Before != 0 {
			keys = append(keys, c.Before)
		}
	}
	return slices.Compact(keys)
}
