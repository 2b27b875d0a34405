package viewer

import (
	"path"

	"example.com/codegraph/internal/graph"
)

// An overview is all that the first view needs.
type overview struct {
	Name         string            `json:"name"`
	Digest       string            `json:"digest"` // which every later request must give
	Files        []file            `json:"files,omitempty"`
	Communities  []graph.Community `json:"communities,omitempty"`
	Dependencies [][4]int32        `json:"dependencies,omitempty"` // from, to, uses, confidence
	Surprises    []graph.Tie       `json:"surprises,omitempty"`
	Compared     bool              `json:"compared"`
	Changes      []change          `json:"changes,omitempty"`
	Around       *target           `json:"around,omitempty"`
	Repository   string            `json:"repository,omitempty"` // its name, if it is one of several
}

// A target is what an excerpt lies around.
type target struct {
	Name string     `json:"name"`
	Kind graph.Kind `json:"kind"`
	ID   string     `json:"id,omitempty"` // to open on; a dependency's symbol has no view
}

type file struct {
	Key         graph.FileKey `json:"key"`
	Path        string        `json:"path"`
	Language    string        `json:"language"`
	Package     string        `json:"package,omitempty"`
	Precise     bool          `json:"precise"`
	Test        bool          `json:"test"`
	Lines       int           `json:"lines"`
	Community   int32         `json:"community"`
	Betweenness int32         `json:"betweenness"`
	Core        int32         `json:"core"`
	Layer       int32         `json:"layer"`
	Cyclic      bool          `json:"cyclic"` // it or its folder lies in a cycle
	graph.Coupling

	// Sums over its symbols.
	Rank graph.Rank `json:"rank"`
	Dead int        `json:"dead"`
}

func (s *site) overview() overview {
	structure, err := s.DB.Structure()
	s.Check(err)
	o := overview{Name: s.name(), Digest: s.digest(), Files: s.measure(structure), Communities: structure.Communities, Compared: s.base != nil}
	for _, d := range s.Dependencies() {
		if s.shown[d.From] && s.shown[d.To] {
			o.Dependencies = append(o.Dependencies, [4]int32{int32(d.From), int32(d.To), max(d.Uses, 1), int32(d.Confidence)})
		}
	}
	for _, tie := range structure.Surprises {
		if s.shown[tie.From] && s.shown[tie.To] {
			o.Surprises = append(o.Surprises, tie)
		}
	}
	if t := s.only.Target(s.View); len(t) > 0 {
		o.Around = &target{Name: t.ID(), Kind: t[0].Kind}
		if !t[0].External() {
			o.Around.ID = t[0].ID()
		}
	}
	if !s.DB.IsAlone() {
		o.Repository, o.Name = s.DB.Local.Name, s.DB.Local.Name
	}
	if o.Compared {
		o.Changes = s.changes()
	}
	return o
}

func (s *site) measure(structure *graph.Structure) (shown []file) {
	all := s.Files()
	cyclic := map[string]bool{}
	for _, c := range structure.Cycles {
		if c.Folders {
			for _, member := range c.Members {
				cyclic[path.Dir(s.File(member).Path)] = true
			}
		}
	}
	files := make([]file, len(all))
	for i, f := range all {
		p := at(structure.Places, f.Key)
		files[i] = file{
			Key: f.Key, Path: f.Path, Language: f.Language, Package: f.Package, Lines: f.Lines,
			Precise: f.Tier == graph.TierPrecise, Test: isTest(&f),
			Community: p.Community, Betweenness: p.Betweenness, Core: p.Core, Layer: p.Layer, Coupling: p.Coupling,
			Cyclic: p.Cycle != 0 || cyclic[path.Dir(f.Path)],
		}
	}
	// Symbols are in order of file, so those of one end where those of the next begin.
	ranks, dead := s.analysis()
	for i, f := range all {
		end := f.Symbol + 1
		if i+1 < len(all) {
			end = all[i+1].Symbol
		} else if own := s.SymbolsIn(f.Key); len(own) > 0 {
			end = own[len(own)-1].Key + 1
		}
		for key := f.Symbol; key < end; key++ {
			files[i].Rank += at(ranks, key)
			if dead[key] {
				files[i].Dead++
			}
		}
	}
	for _, f := range files {
		if s.shown[f.Key] {
			shown = append(shown, f)
		}
	}
	return shown
}

func (s *site) analysis() (ranks []graph.Rank, dead map[graph.Key]bool) {
	ranks, err := s.DB.Ranks()
	s.Check(err)
	keys, err := s.DB.Dead()
	s.Check(err)
	dead = make(map[graph.Key]bool, len(keys))
	for _, key := range keys {
		dead[key] = true
	}
	return ranks, dead
}

func isTest(f *graph.File) bool { return f.Flags&graph.TestFile != 0 || f.Cause == graph.Fixture }
