//go:build unix

package githook

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func contents(t *rapid.T, dir string) map[string]string {
	all := map[string]string{}
	err := filepath.Walk(dir, func(path string, stat fs.FileInfo, err error) error {
		if err == nil {
			target, _ := os.Readlink(path)
			data, _ := os.ReadFile(path)
			all[path] = fmt.Sprintf("%v %q %q", stat.Mode(), target, data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestUninstallRestoresAnyHooks(t *testing.T) {
	base := t.TempDir()
	firstLines := []string{"", "#!/bin/sh", "#!/bin/sh\n", "#!/bin/sh\r\n", "#!/usr/bin/env bash\n", "#!/usr/bin/python3\n", "\x7fELF\x00"}
	rapid.Check(t, func(t *rapid.T) {
		check := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		dir, err := os.MkdirTemp(base, "")
		check(err)
		for _, name := range Names() {
			path := filepath.Join(dir, name)
			switch rapid.SampledFrom([]string{"file", "link", "none"}).Draw(t, name) {
			case "file":
				text := rapid.SampledFrom(firstLines).Draw(t, "first line") + rapid.String().Draw(t, "rest")
				check(os.WriteFile(path, []byte(text), 0o600))
				check(os.Chmod(path, rapid.SampledFrom([]fs.FileMode{0o644, 0o500, 0o777}).Draw(t, "mode")))
			case "link":
				check(os.Symlink("../elsewhere", path))
			}
		}
		repo, before := Repo{Hooks: dir, script: filepath.Join(dir, scriptName)}, contents(t, dir)
		check(repo.Install("cg", nil))
		once := contents(t, dir)
		if check(repo.Install("cg", nil)); !maps.Equal(once, contents(t, dir)) {
			t.Fatalf("a second install changed %v to %v", once, contents(t, dir))
		}
		_, err = repo.Uninstall()
		if check(err); !maps.Equal(before, contents(t, dir)) {
			t.Fatalf("uninstall left %v, not %v", contents(t, dir), before)
		}
	})
}

func TestRequestsDuringARunShareTheNext(t *testing.T) {
	state := t.TempDir()
	var runs atomic.Int32
	var run func() error
	run = func() error {
		if runs.Add(1) == 1 {
			var others sync.WaitGroup
			for range 10 {
				others.Go(func() {
					if err := Coalesce(t.Context(), state, run); err != nil {
						t.Error(err)
					}
				})
			}
			if others.Wait(); runs.Load() != 1 {
				t.Error("runs overlapped")
			}
		}
		return nil
	}
	if err := Coalesce(t.Context(), state, run); err != nil || runs.Load() != 2 {
		t.Errorf("%d runs, want 2: %v", runs.Load(), err)
	}
}
