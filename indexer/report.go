package indexer

import (
	"maps"
	"path"
	"slices"
	"time"

	"example.com/codegraph/internal/graph"
)

// A Report describes a finished run. That of a shard has only units and warnings.
type Report struct {
	Digest       string      `json:"digest"`
	Path         string      `json:"path"`      // of the artifact, absolute
	Size         int64       `json:"size"`      // of the artifact, in bytes
	Unchanged    bool        `json:"unchanged"` // the artifact was right as it was, and was not touched
	Files        int         `json:"files"`
	SourceFiles  int         `json:"source_files"`                 // code in any language, known or not
	PreciseFiles int         `json:"precise_files"`                // those that an indexer covered
	TextOnly     []Extension `json:"text_only"`                    // the source files in languages that cg does not know, most first
	Symbols      int         `json:"symbols"`                      // declared in the repository
	Measured     int         `json:"measured_functions,omitempty"` // those that [Options.Coverage] speaks of
	Example      string      `json:"example"`                      // a much-called function, as a query's target; may be ""
	Units        []Unit      `json:"units"`                        // by root, then language
	Warnings     []Warning   `json:"warnings"`
}

// An Extension counts the files whose names end in it. It is "" for scripts that have none.
type Extension struct {
	Extension string `json:"extension"`
	Files     int    `json:"files"`
}

// A Unit is one run of one indexer.
type Unit struct {
	Root       string        `json:"root"`
	Language   string        `json:"language"`
	Runtime    string        `json:"runtime"`             // "container", "host", "none", or "imported" for [Options.SCIP]
	Why        string        `json:"why,omitempty"`       // how "auto" came to that runtime
	Toolchain  string        `json:"toolchain,omitempty"` // the version of the language's toolchain
	Status     string        `json:"status"`              // "indexed", "partial", "failed" or "skipped"
	Cause      string        `json:"cause,omitempty"`     // a fixed code for why it is not "indexed"
	Cached     bool          `json:"cached"`              // an earlier run's result was used
	Reindexed  int           `json:"reindexed,omitempty"` // the files that the indexer ran on, if not all
	Files      int           `json:"files"`
	Calls      int           `json:"calls"`
	Unresolved int           `json:"unresolved"` // calls with no known target
	Elapsed    time.Duration `json:"elapsed_ns"`

	detail      string
	fetchFailed bool
	lacking     string // why only a fallback ran
}

// describe fills in what the report says of the linked graph.
func (r *run) describe(g *graph.Graph) {
	report := &r.report
	report.Files, report.Example = len(g.Files), example(g)
	textOnly := map[string]int{}
	for _, f := range g.Files {
		if f.IsSource() {
			report.SourceFiles++
			if !f.IsCode() {
				textOnly[path.Ext(f.Path)]++
			}
		}
		if f.Tier == graph.TierPrecise {
			report.PreciseFiles++
		}
	}
	report.TextOnly = []Extension{}
	for _, extension := range slices.Sorted(maps.Keys(textOnly)) {
		report.TextOnly = append(report.TextOnly, Extension{extension, textOnly[extension]})
	}
	slices.SortStableFunc(report.TextOnly, func(a, b Extension) int { return b.Files - a.Files })
	for i := range g.Symbols {
		if s := &g.Symbols[i]; s.File != 0 && s.Kind != graph.KindFile {
			report.Symbols++
		}
	}
	for i, linked := range g.Units { // in the order of the tasks
		u := &report.Units[i]
		u.Status, u.Cause, u.Calls, u.Unresolved = string(linked.Status), string(linked.Cause), linked.Calls, linked.Unresolved
	}
}

// example returns a target that gives a first query a good answer: the name of
// the product's most called function, of those whose callers fit on a screen.
func example(g *graph.Graph) string {
	const screenful = 12
	calls := make([]int, len(g.Symbols)+1)
	for _, o := range g.Occurrences {
		if o.Use == graph.UseCall {
			calls[o.Symbol]++
		}
	}
	named := make(map[string]int, len(g.Symbols))
	for i := range g.Symbols {
		named[g.Symbols[i].Name]++
	}
	best, most := "", 0
	for i := range g.Symbols {
		s := &g.Symbols[i]
		if n := calls[s.Key]; n > most && n <= screenful && named[s.Name] == 1 && s.File != 0 && g.File(s.File).Flags == 0 {
			best, most = s.Qualified, n
		}
	}
	return best
}
