package modelfetch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"time"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/embedding"
)

// downloadLimit ends a download that has stalled.
const downloadLimit = 30 * time.Minute

// fromHub remembers what a name led to, so that later runs need no network and
// keep to the same revision.
func fromHub(ctx context.Context, spec string, offline bool) (embedding.Ref, error) {
	memo, err := embedding.StorePath(fmt.Sprintf("model-name-%x", sha256.Sum256([]byte(spec))))
	if err != nil {
		return embedding.Ref{}, err
	}
	var h hub
	h.name, h.revision, _ = strings.Cut(spec, "@")
	var ref embedding.Ref
	if spec == Default {
		h.revision, ref = defaultRevision, embedding.Ref{Sum: defaultSum, Name: Default}
	} else if known, err := os.ReadFile(memo); err == nil {
		cachedir.Touch(memo)
		ref = embedding.ParseRef(string(known))
	}
	switch {
	case stored(ref.Sum):
		return ref, nil
	case offline:
		return ref, fmt.Errorf("it is %w", embedding.ErrMissing)
	}
	ctx, cancel := context.WithTimeout(ctx, downloadLimit)
	defer cancel()
	open := func(path string) (io.ReadCloser, error) { return h.open(ctx, path) }
	if spec == Default {
		_, err := store(open, ref.Sum)
		return ref, err
	}
	if ref.Sum, err = store(open, ""); err != nil {
		return ref, err
	}
	ref.Name = h.name + "@" + cmp.Or(h.revision, "main")
	return ref, os.WriteFile(memo, []byte(ref.String()), 0o644)
}

// A hub reads one model from Hugging Face, or from the mirror that HF_ENDPOINT names.
type hub struct{ name, revision string }

func (h *hub) open(ctx context.Context, path string) (io.ReadCloser, error) {
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint+"/"+h.name+"/resolve/"+cmp.Or(h.revision, "main")+"/"+path, nil)
	if err != nil {
		return nil, err
	}
	if token := os.Getenv("HF_TOKEN"); token != "" {
		request.Header.Set("Authorization", "Bearer "+token) // net/http drops it on a redirect to another domain
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		// The further files come from the same commit.
		if commit := response.Header.Get("X-Repo-Commit"); embedding.IsName(h.name + "@" + commit) {
			h.revision = commit
		}
		return response.Body, nil
	}
	response.Body.Close()
	if response.StatusCode == http.StatusNotFound {
		return nil, fs.ErrNotExist
	}
	return nil, fmt.Errorf("%s answered %s", request.URL.Host, response.Status)
}
