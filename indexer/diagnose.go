package indexer

import (
	"context"

	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/internal/graph"
)

// A Diagnosis is what a run would do with one unit.
type Diagnosis struct {
	PlannedUnit
	Runtime string `json:"runtime"`           // "container", "host" or "none"
	Why     string `json:"why"`               // how it comes to that
	Command string `json:"command,omitempty"` // what would make the unit precise, if it would not be
}

// Diagnose says which runtime each unit would get. It builds, installs and indexes nothing.
func Diagnose(ctx context.Context, opts Options) ([]Diagnosis, error) {
	r, tree, err := inspect(ctx, opts)
	if err != nil {
		return nil, err
	}
	forecast, err := schedule.Forecaster(r.root, r.Runtime)
	if err != nil {
		return nil, err
	}
	all := []Diagnosis{}
	for _, task := range r.plan(tree) {
		u := task.Unit
		d := Diagnosis{PlannedUnit: PlannedUnit{Root: u.Root, Language: u.Language, Files: len(u.Sources)}, Runtime: schedule.None, Why: u.Skip.Reason()}
		if u.Skip == graph.Fixture || u.Skip == graph.Incidental || u.Skip == graph.ConfigSkipped {
			d.Why += "; `skip: false` for it under `units` in cg.yaml would index it"
		}
		if u.Skip == "" {
			f := forecast(ctx, tree, task)
			d.Runtime, d.Why, d.Command = f.Runtime, f.Why, f.Command
		}
		all = append(all, d)
	}
	return all, ctx.Err()
}
