package runner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/external/provision"
)

func TestNoLogShowsACredential(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		secret := rapid.StringMatching(`[A-Z0-9][A-Z0-9_-]{7,30}`).Draw(r, "secret")
		lent := rapid.SampledFrom([]Credentials{
			{env: []string{"TOKEN=" + secret}},
			{env: []string{"GOPROXY=https://me:" + secret + "@example.test,off"}},
			{env: []string{"GOPROXY=https://" + secret + "@example.test"}},
			{files: map[string][]byte{".netrc": []byte("machine example.test login me password " + secret + "\n")}},
			{files: map[string][]byte{".npmrc": []byte(`//example.test/:_authToken="` + secret + `"`)}},
		}).Draw(r, "form")
		tail := secret[rapid.IntRange(0, len(secret)-shortestSecret).Draw(r, "cut"):]
		if got := lent.redact(tail + " refused: [" + secret + "]"); strings.TrimPrefix(got, "***") != " refused: [***]" {
			r.Fatalf("the log is %q", got)
		}
	})
}

func TestMistakenCredentialsAreNotRepeated(t *testing.T) {
	file := filepath.Join(t.TempDir(), "netrc")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ variables, secrets []string }{
		{variables: []string{"TOKEN=hunter2"}},
		{variables: []string{"hunter2"}},
		{variables: []string{"*"}},
		{secrets: []string{"hunter2"}},
		{secrets: []string{".netrc=hunter2"}},
		{secrets: []string{"../.netrc=" + file}},
		{secrets: []string{"=" + file}},
	} {
		if _, err := ReadCredentials(c.variables, c.secrets); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gave %v", c, err)
		}
	}
}

func TestALockedImageGetsOnlyTheLoginsThatAreLent(t *testing.T) {
	t.Setenv("GOPROXY", "https://me:p@ss@a.test/x,https://token@b.test|off")
	t.Setenv("HTTPS_PROXY", "me:word@proxy.test:3128")
	locked := container{image: &provision.Image{Digest: "sha256:0a"}}
	flags, values, err := locked.fetchFlags(&access{env: []string{"TOKEN=lent"}})
	for _, want := range []string{"GOPROXY=https://a.test/x,https://b.test|off", "HTTPS_PROXY=proxy.test:3128", "TOKEN=lent"} {
		if name, _, _ := strings.Cut(want, "="); err != nil || !slices.Contains(values, want) || !slices.Contains(flags, name) {
			t.Errorf("no %s in %q, %v", want, flags, err)
		}
	}
	if line := strings.Join(flags, " "); strings.Contains(line, "=") {
		t.Errorf("a value is on the command line: %s", line)
	}
}
