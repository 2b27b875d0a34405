package modelfetch

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/embedding"
)

// startHub serves every model, with unquantised weights only.
func startHub(t *testing.T) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Repo-Commit", "c0ffee")
		switch path := r.URL.Path; {
		case r.Header.Get("Authorization") != "Bearer sesame":
			w.WriteHeader(http.StatusUnauthorized)
		case strings.HasPrefix(path, "/team/cut/"):
			w.Header().Set("Content-Length", "100")
		case strings.HasSuffix(path, "/tokenizer.json"), strings.HasSuffix(path, "/c0ffee/onnx/model.onnx"):
			fmt.Fprint(w, "some bytes")
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv(cachedir.Env, t.TempDir())
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	t.Setenv("HF_TOKEN", "sesame")
	return server
}

func TestAModelIsDownloadedOnceFromOneCommit(t *testing.T) {
	server := startHub(t)
	if _, err := fromHub(t.Context(), "team/small", true); !errors.Is(err, embedding.ErrMissing) {
		t.Fatalf("offline: got %v", err)
	}
	ref, err := fromHub(t.Context(), "team/small", false)
	if err != nil || ref.Name != "team/small@c0ffee" || !stored(ref.Sum) {
		t.Fatalf("got %+v, %v", ref, err)
	}
	server.Close()
	if again, err := fromHub(t.Context(), "team/small", false); err != nil || again != ref {
		t.Errorf("without the hub: got %+v, %v", again, err)
	}
}

func TestAFailedDownloadLeavesNothing(t *testing.T) {
	startHub(t)
	for _, c := range []struct{ spec, token, want string }{
		{Default, "sesame", "checksum"},
		{"team/cut", "sesame", "unexpected EOF"},
		{"team/small", "", "401 Unauthorized"},
	} {
		t.Setenv("HF_TOKEN", c.token)
		if _, err := fromHub(t.Context(), c.spec, false); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.spec, err, c.want)
		}
	}
	dir, _ := embedding.StorePath("")
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("the store holds %v, %v", left, err)
	}
}

func TestAFolderCannotStandInForTheDefaultModel(t *testing.T) {
	t.Setenv(cachedir.Env, t.TempDir())
	t.Chdir(t.TempDir())
	if err := os.CopyFS(Default, fstest.MapFS{embedding.TokenizerFile: {}, embedding.WeightsFile: {}}); err != nil {
		t.Fatal(err)
	}
	for spec, taken := range map[string]bool{Default: false, "./" + Default: true} {
		ref, _ := Model(t.Context(), spec, Options{Offline: true}) // there is no runtime
		if id, err := Identify(spec); err != nil || (id != spec) != taken || embedding.Supported && stored(ref.Sum) != taken {
			t.Errorf("%s is the model %s, known as %s: %v", spec, ref, id, err)
		}
	}
}
