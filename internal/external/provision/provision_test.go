package provision

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/codegraph/toolchains"
)

func TestEveryFolderIsAPinnedToolchain(t *testing.T) {
	used, hashes := map[string]bool{}, map[string]bool{}
	for _, name := range Names() {
		used[name], used[kits[name].shared] = true, true
		pins, err := Pins(name)
		if err != nil || hashes[pins] {
			t.Errorf("%s: pins %q, %v", name, pins, err)
		}
		hashes[pins] = true
		if version, err := argument(name, "TOOLCHAIN"); err != nil || strings.Count(version, ".") != 2 {
			t.Errorf("%s: its Containerfile pins the version %q, %v", name, version, err)
		}
	}
	folders, _ := toolchains.FS.ReadDir(".")
	for _, folder := range folders {
		if !used[folder.Name()] {
			t.Errorf("toolchains/%s has no entry in kits", folder.Name())
		}
	}
	if _, err := Pins("cobol"); err == nil || !strings.Contains(err.Error(), strings.Join(Names(), ", ")) {
		t.Errorf("an unknown toolchain gave %v", err)
	}
}

func TestInstallIsAtomicAndDoneOnce(t *testing.T) {
	t.Setenv("CG_CACHE_DIR", t.TempDir())
	original, installs := kits["go"], 0
	t.Cleanup(func() { kits["go"] = original })
	var counting sync.Mutex
	kits["go"] = kit{
		probe: func(context.Context, *Host) error { return nil },
		install: func(_ context.Context, h *Host, dir string) error {
			counting.Lock()
			defer counting.Unlock()
			if installs++; installs == 1 || h.Installed() {
				return errors.Join(errors.New("disk full"), os.WriteFile(filepath.Join(dir, "half"), nil, 0o644))
			}
			return nil
		},
	}
	h, err := Probe(t.Context(), "go", "")
	if err != nil {
		t.Fatal(err)
	}
	if err := h.Install(t.Context()); err == nil || h.Installed() {
		t.Fatalf("a failed installation gave %v, installed: %t", err, h.Installed())
	}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if err := h.Install(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	_, half := os.Stat(filepath.Join(h.Dir, "half"))
	_, manifest := os.Stat(filepath.Join(h.Dir, "go.mod"))
	if installs != 2 || half == nil || manifest != nil {
		t.Errorf("%d attempts; remains of the first: %t; go.mod: %v", installs, half == nil, manifest)
	}
}

func TestBuildSettingsKeepPasswordsOutOfArguments(t *testing.T) {
	t.Setenv("GOPROXY", "https://user:hunter2@mirror.invalid")
	t.Setenv("CG_BASE_IMAGE", "localhost/base")
	flags := strings.Join(buildSettings("host", chosenBase("go")), " ")
	if strings.Contains(flags, "hunter2") || !strings.Contains(flags, "--build-arg GOPROXY") || !strings.Contains(flags, "BASE=localhost/base") {
		t.Errorf("flags = %s", flags)
	}
}
