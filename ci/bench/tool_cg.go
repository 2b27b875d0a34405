//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"example.com/codegraph/internal/disk/cachedir"
)

// cgTools returns cg's two tiers, and two other ways to ask the precise one.
func cgTools(program string) []*tool {
	precise, syntax := cgTool("cg", program, "host"), cgTool("cg-syntax", program, "none")
	precise.vet = vetUnits
	reader := func(name, program string, flags ...string) *tool {
		return &tool{
			name: name, program: program,
			ask:     func(t target) []string { return append(precise.ask(t), flags...) },
			askData: precise.askData, callers: precise.callers, noAnswer: precise.noAnswer,
		}
	}
	precise.readers = []*tool{reader("cg-serve", filepath.Join(filepath.Dir(program), "cg-serve")), reader("cg-brief", program, "--brief")}
	return []*tool{precise, syntax}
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
	if b.runs[cold] == nil {
		if _, err := b.index(ctx, b.create); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(b.home)
	if err != nil {
		return err
	}
	paths := []string{filepath.Join(b.dir, ".cg"), filepath.Join(b.home, "deps/host/go/build")}
	for _, entry := range entries {
		if entry.Name() != "deps" {
			paths = append(paths, filepath.Join(b.home, entry.Name()))
		}
	}
	return removeAll(paths...)
}

// vetUnits keeps a run that fell to the syntax tier from passing for a precise one.
func vetUnits(output string) error {
	var report struct {
		Units []struct{ Root, Language, Status, Cause string }
	}
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		return err
	}
	for _, u := range report.Units {
		what := fmt.Sprintf("%s in `%s` (%s)", u.Language, u.Root, u.Cause)
		switch u.Status {
		case "failed":
			return fmt.Errorf("no precise index of %s", what)
		case "partial":
			log.Printf("cg: partly precise: %s", what)
		}
	}
	return nil
}
