package testenv

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/external/provision"
)

// EachRuntime runs a test on the host and in a container, with the toolchain
// ready. The host's is installed in the user's cache, to be there next time.
func EachRuntime(t *testing.T, toolchain string, test func(t *testing.T, runtime string)) {
	t.Run("host", func(t *testing.T) {
		NeedHost(t, toolchain)
		test(t, "host")
	})
	t.Run("container", func(t *testing.T) {
		NeedImage(t, toolchain)
		t.Setenv("CG_CACHE_DIR", t.TempDir())
		test(t, "container")
	})
}

// NeedHost installs a toolchain's indexer on the host.
func NeedHost(t testing.TB, toolchain string) {
	t.Helper()
	needRequest(t, toolchain)
	host, err := provision.Probe(t.Context(), toolchain, "")
	if err != nil {
		Missing(t, err.Error())
	}
	if err := host.Install(t.Context()); err != nil {
		t.Fatal(err)
	}
}

// NeedImage builds a toolchain's image.
func NeedImage(t testing.TB, toolchain string) {
	t.Helper()
	needRequest(t, toolchain)
	NeedContainers(t)
	if _, err := provision.Build(t.Context(), toolchain); err != nil {
		t.Fatal(err)
	}
}

// needRequest skips a test of Swift, also in CI, unless ci/test-swift runs it.
func needRequest(t testing.TB, toolchain string) {
	t.Helper()
	if provision.OnRequest(toolchain) && os.Getenv("CG_TEST_SWIFT") == "" {
		t.Skip("only ci/test-swift runs the tests that need Swift")
	}
}

// OwnCache gives the test an empty cache folder, but for the host's indexers of
// the named toolchains, which are ready. It returns the folder.
func OwnCache(t *testing.T, toolchains ...string) string {
	t.Helper()
	if os.Getenv("CG_TOOLCHAIN_DIR") == "" {
		shared, err := cachedir.Dir()
		if err != nil {
			t.Fatal(err)
		}
		t.Setenv("CG_TOOLCHAIN_DIR", filepath.Join(shared, "toolchains"))
	}
	for _, toolchain := range toolchains {
		NeedHost(t, toolchain)
	}
	dir := t.TempDir()
	t.Setenv(cachedir.Env, dir)
	return dir
}
