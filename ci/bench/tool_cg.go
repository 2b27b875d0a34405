//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/disk/cachedir"
)

const (
	cgName     = "cg"
	syntaxName = "cg-syntax"
	serveName  = "cg-serve"
	briefName  = "cg-brief"
)

// cgTools returns cg's two tiers, and two other ways to ask the precise one.
func cgTools(program string) []*tool {
	if program == "" {
		return nil
	}
	precise, syntax := cgTool(cgName, program, "host"), cgTool(syntaxName, program, "none")
	precise.vet = vetUnits
	reader := func(name, program string, flags ...string) *tool {
		return &tool{
			name: name, program: program, version: precise.version, reads: precise,
			ask:     func(t target) []string { return append(precise.ask(t), flags...) },
			askData: precise.askData, callers: precise.callers, noAnswer: precise.noAnswer,
		}
	}
	return []*tool{precise, reader(serveName, filepath.Join(filepath.Dir(program), "cg-serve")), reader(briefName, program, "--brief"), syntax}
}

func cgTool(name, program, runtime string) *tool {
	index := []string{"index", "--runtime", runtime, "--json"}
	ask := func(t target) []string {
		return []string{"query", "callers", t.File + "::" + t.qualified(), "--budget", unlimited, "--limit", unlimited}
	}
	return &tool{
		name: name, program: program, version: []string{program, "version"},
		create: index, rebuild: append(slices.Clone(index), "--force"), update: index,
		store: ".cg/graph.db.zst", isCG: true,
		ask:     ask,
		askData: func(t target) []string { return append(ask(t), "--json") },
		callers: func(reply string, _ target) ([]place, error) {
			var parsed struct{ Rows []place }
			err := json.Unmarshal([]byte(reply), &parsed)
			return parsed.Rows, err
		},
		noAnswer: []int{3, 4},
	}
}

// cgEnv gives cg a cache of its own. It keeps the user's installed indexers and
// environment, which says where dependencies are and come from.
func cgEnv(home string) ([]string, error) {
	shared, err := cachedir.Dir()
	return slices.Concat([]string{"CG_TOOLCHAIN_DIR=" + filepath.Join(shared, "toolchains")}, os.Environ(),
		[]string{cachedir.Env + "=" + home, "CG_ARTIFACT="}), err
}

// resetCG leaves only what was downloaded, by a first run if there was none.
func resetCG(ctx context.Context, b *bench) error {
	if err := b.ensureIndex(ctx); err != nil {
		return err
	}
	entries, err := os.ReadDir(b.home)
	if err != nil {
		return err
	}
	doomed := []string{filepath.Join(b.dir, ".cg"), filepath.Join(b.home, "deps/host/go/build")}
	for _, entry := range entries {
		if entry.Name() != "deps" {
			doomed = append(doomed, filepath.Join(b.home, entry.Name()))
		}
	}
	return removeAll(doomed...)
}

// vetUnits keeps a run that fell to the syntax tier from passing for a precise one.
func vetUnits(output string) (note string, err error) {
	var report struct {
		Units []struct{ Root, Language, Status, Cause string }
	}
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		return "", err
	}
	var partial []string
	for _, u := range report.Units {
		what := fmt.Sprintf("%s in `%s` (%s)", u.Language, u.Root, u.Cause)
		switch u.Status {
		case "failed":
			return "", fmt.Errorf("no precise index of %s", what)
		case "partial":
			partial = append(partial, what)
		}
	}
	if len(partial) > 0 {
		note = "partly precise: " + strings.Join(partial, ", ")
	}
	return note, nil
}
