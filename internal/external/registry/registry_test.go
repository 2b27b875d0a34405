package registry

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/codegraph/internal/testenv"
)

const testType = "application/vnd.cg.test"

func open(t *testing.T, host string) *Repo {
	t.Helper()
	repo, _, err := Open(Scheme + host + "/team/files")
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func put(t *testing.T, repo *Repo, text string, tags ...string) error {
	return repo.Put(t.Context(), Upload{Type: testType, Content: strings.NewReader(text), Annotations: map[string]string{"k": "v"}}, tags...)
}

func get(t *testing.T, repo *Repo, tag string, w io.Writer) error {
	found, err := repo.Find(t.Context(), tag, testType)
	if err != nil {
		return err
	}
	return repo.Download(t.Context(), found, w)
}

// wantError checks the text of err, its remedy included.
func wantError(t *testing.T, err error, want string) {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok || e.Remedy() == "" {
		t.Fatalf("got %v, want an error with a remedy", err)
	}
	if text := e.Error() + "\n" + e.Remedy(); !strings.Contains(text, want) || strings.Contains(text, "sesame") {
		t.Errorf("got %q, want %q in it, and no password", text, want)
	}
}

func TestRoundTrip(t *testing.T) {
	server := testenv.Registry(t)
	t.Setenv("DOCKER_CONFIG", server.Login(t, "unasked"))
	repo, ctx := open(t, server.Host), t.Context()
	if tags, err := repo.Tags(ctx); err != nil || tags != nil {
		t.Errorf("a new repository has tags %v: %v", tags, err)
	}
	if err := put(t, repo, "hello", "a", "b"); err != nil {
		t.Fatal(err)
	}
	tags, err := repo.Tags(ctx)
	if slices.Sort(tags); err != nil || !slices.Equal(tags, []string{"a", "b"}) {
		t.Errorf("tags are %v: %v", tags, err)
	}
	digest, err := repo.Digest(ctx, "a")
	if err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	if err := get(t, repo, digest, &got); err != nil || got.String() != "hello" {
		t.Errorf("got %q: %v", &got, err)
	}
	if has, err := repo.Has(ctx, "c"); has || err != nil {
		t.Errorf("has a tag that was not pushed: %v, %v", has, err)
	}
	if _, err := repo.Find(ctx, "c", testType); !errors.Is(err, ErrNotFound) {
		t.Errorf("an unknown tag gave %v", err)
	}
	if _, err := repo.Find(ctx, "a", "application/other"); !errors.Is(err, ErrWrong) {
		t.Errorf("another type gave %v", err)
	}

	a, err := repo.Find(ctx, "b", testType)
	if err != nil || a.Annotations["k"] != "v" {
		t.Fatalf("found %v: %v", a, err)
	}
	stored := filepath.Join(server.Storage, "docker/registry/v2/blobs/sha256", a.layer.Hex[:2], a.layer.Hex, "data")
	for _, damage := range []string{"jello", "hell", ""} {
		if err := os.WriteFile(stored, []byte(damage), 0o600); err != nil {
			t.Fatal(err)
		}
		wantError(t, repo.Download(ctx, a, io.Discard), "do not match their digest")
	}
	server.Stop()
	wantError(t, get(t, open(t, server.Host), "a", io.Discard), "connection refused")
}

func TestCredentials(t *testing.T) {
	server := testenv.PrivateRegistry(t)
	broken, empty := server.Login(t, ""), server.Login(t, "")
	for dir, text := range map[string]string{broken: `{"auths": {"x": {"auth": open-sesame`, empty: "{}"} {
		if err := os.WriteFile(filepath.Join(dir, "config.json"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for config, want := range map[string]string{
		empty:                         "no credentials are stored",
		broken:                        "Check config.json",
		server.Login(t, "not-sesame"): "refused the stored credentials",
	} {
		t.Setenv("DOCKER_CONFIG", config)
		wantError(t, put(t, open(t, server.Host), "hello", "a"), want)
		wantError(t, get(t, open(t, server.Host), "a", io.Discard), want)
	}
	t.Setenv("DOCKER_CONFIG", server.Login(t, testenv.RegistryPassword))
	repo := open(t, server.Host)
	if err := errors.Join(put(t, repo, "hello", "a"), get(t, repo, "a", io.Discard)); err != nil {
		t.Error(err)
	}
}

func TestBadServers(t *testing.T) {
	t.Setenv(TimeoutEnv, "300ms")
	t.Setenv("DOCKER_CONFIG", new(testenv.Server).Login(t, ""))
	for name, c := range map[string]struct {
		serve http.HandlerFunc
		want  string
	}{
		"silent": {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "stalled for 300ms"},
		"trickling": {func(w http.ResponseWriter, r *http.Request) {
			for r.URL.Path != "/v2/" && r.Context().Err() == nil {
				_, _ = io.WriteString(w, " ")
				w.(http.Flusher).Flush()
				time.Sleep(10 * time.Millisecond)
			}
		}, "stalled for 300ms"},
		"telling": {func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "bad password open-sesame", http.StatusForbidden)
		}, "403 Forbidden"},
		"a web page": {func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") }, "something other than"},
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(c.serve)
			defer server.Close()
			wantError(t, get(t, open(t, server.Listener.Addr().String()), "a", io.Discard), c.want)
		})
	}
}

// recorder stands in for the network.
type recorder struct{ sent bool }

func (r *recorder) RoundTrip(*http.Request) (*http.Response, error) {
	r.sent = true
	return &http.Response{Body: http.NoBody}, nil
}

func TestPlainHTTPOnlyToLoopback(t *testing.T) {
	for url, want := range map[string]bool{
		"https://registry.test/": true, "http://localhost:1/": true, "http://127.0.0.2/": true, "http://[::1]:1/": true,
		"http://registry.test/": false, "http://192.0.2.1/": false, "http://localhost.registry.test/": false,
	} {
		var network recorder
		resp, err := guard{&network, time.Minute}.RoundTrip(httptest.NewRequest(http.MethodGet, url, http.NoBody))
		if network.sent != want {
			t.Errorf("%s: sent is %v", url, network.sent)
		}
		if want {
			resp.Body.Close()
		} else {
			wantError(t, Explain(t.Context(), "get", err), "Use HTTPS")
		}
	}
}

func TestOpen(t *testing.T) {
	digest := "sha256:" + strings.Repeat("a", 64)
	for ref, want := range map[string]string{
		"oci://r.test:5000/a/b": "r.test:5000/a/b ", "r.test/a:v1": "r.test/a v1", "oci://[::1]:5/a/": "[::1]:5/a ",
		"oci://r.test/a:v1@" + digest: "r.test/a " + digest,
	} {
		if repo, tag, err := Open(ref); err != nil || repo.String()+" "+tag != want {
			t.Errorf("%s gave %v %s: %v", ref, repo, tag, err)
		}
	}
	for _, ref := range []string{"oci://", "oci://r.test", "oci:///a", "oci://r.test/A", "oci://r.test/a:", "oci://r.test/a:b/c", "oci://r.test/../a"} {
		_, _, err := Open(ref)
		wantError(t, err, "oci://HOST/NAME")
	}
	for _, ref := range []string{"oci://me:open-sesame@r.test/a", "oci://me:open/sesame@r.test/a"} {
		_, _, err := Open(ref)
		wantError(t, err, "docker login")
	}
}
