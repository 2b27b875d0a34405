package indexer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/graph"
)

// plan finds the units, and gives each its settings.
func (r *run) plan(tree *repo.Tree) []schedule.Task {
	var tasks []schedule.Task
	for _, indexer := range lang.Indexers() {
		for _, u := range indexer.Find(tree, r.settings(r.config.Defaults)) {
			tasks = append(tasks, r.task(tree, indexer, u))
		}
	}
	tasks = r.addImported(tree, r.addDeclared(tree, tasks))
	slices.SortStableFunc(tasks, func(a, b schedule.Task) int {
		return cmp.Or(strings.Compare(a.Unit.Root, b.Unit.Root), strings.Compare(a.Unit.Language, b.Unit.Language))
	})
	r.warnOfIdleRules(tasks)
	return tasks
}

// announce makes the tasks the units of the report.
func (r *run) announce(tasks []schedule.Task) []schedule.Task {
	for i, task := range tasks {
		u := Unit{Root: task.Unit.Root, Language: task.Unit.Language, Files: len(task.Unit.Sources)}
		r.report.Units = append(r.report.Units, u)
		r.emit(UnitChanged{i, PhaseWaiting, u})
	}
	return tasks
}

func (r *run) task(tree *repo.Tree, indexer *unit.Indexer, u *unit.Unit) schedule.Task {
	configured := r.config.ForUnit(u.Root, u.Language)
	settings := r.settings(configured)
	if indexer.Find != nil && !slices.Equal(configured.Tags, r.config.Defaults.Tags) {
		// Tags decide which of a unit's files the build leaves out.
		for _, tagged := range indexer.Find(tree, settings) {
			if tagged.Root == u.Root && tagged.Language == u.Language {
				u = tagged
			}
		}
	}
	if configured.Skip != nil && *configured.Skip {
		u.Skip = graph.ConfigSkipped
	} else if configured.Skip != nil && (u.Skip == graph.Fixture || u.Skip == graph.Incidental) {
		u.Skip = ""
	}
	if indexer.Official != nil && slices.Contains(configured.Official, indexer.Official.Name) {
		indexer = indexer.Official.Take(u, *indexer)
	}
	return schedule.Task{Unit: u, Indexer: indexer, Settings: settings, Timeout: configured.Timeout}
}

func (r *run) settings(configured config.UnitSettings) unit.Settings {
	noFetch := r.NoFetch || configured.Fetch != nil && !*configured.Fetch
	return unit.Settings{OS: r.config.OS, Arch: r.config.Arch, Tags: configured.Tags, NoFetch: noFetch, Trust: r.Trust}
}

// warnOfIdleRules catches a mistyped root or language, which would otherwise do nothing.
func (r *run) warnOfIdleRules(tasks []schedule.Task) {
	for _, rule := range r.config.Units {
		if !slices.ContainsFunc(tasks, func(t schedule.Task) bool { return concerns(rule, t) }) {
			r.emit(Warning{
				Cause:   "idle-rule",
				Message: fmt.Sprintf("%s:%d: these settings match no unit", r.config.File, rule.Line),
				Remedy:  "give a `root` and `language` as `cg query status` lists them",
			})
		}
	}
}

// concerns is false for a rule that matches a unit, but chooses the command of another language.
func concerns(rule config.UnitRule, t schedule.Task) bool {
	canServe := func(name string) bool {
		return name == config.DefaultIndexer || t.Indexer != nil && t.Indexer.Official != nil && t.Indexer.Official.Name == name
	}
	return rule.Matches(t.Unit.Root, t.Unit.Language) && (len(rule.Official) == 0 || slices.ContainsFunc(rule.Official, canServe))
}

// track records a unit's progress, and passes it on.
func (r *run) track(e schedule.Event) {
	u := &r.report.Units[e.Task]
	u.Runtime = e.Runtime
	if e.Phase == schedule.Done {
		end := e.Result
		u.Why, u.Toolchain, u.Cause, u.Elapsed = end.Why, end.Version, string(end.Cause), end.Elapsed
		u.Cached, u.Reindexed, u.detail, u.fetchFailed = end.Cached, end.Reindexed, end.Detail, end.FetchFailed
		u.lacking = end.Lacking
		u.Status = string(end.Cause.Status())
	}
	r.emit(UnitChanged{e.Task, Phase(e.Phase), *u})
}
