package remote

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"example.com/codegraph/internal/external/registry"
)

func isURL(ref string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(ref), "://")
	return strings.Contains(ref, "://") && (scheme == "https" || scheme == "http")
}

// urlEntry also returns the URL without its user and query, where credentials go.
func urlEntry(ref string) (_ *entry, shown string, _ error) {
	u, err := url.Parse(ref)
	if err != nil || u.Host == "" || u.User == nil && u.Port() != "" && strings.Contains(ref, "@") {
		return nil, "", problem{errors.New("the URL cannot be read"), "Write https://HOST/PATH, with any / or @ in a password escaped."}
	}
	shown = u.Scheme + "://" + u.Host + u.EscapedPath()
	action := "get " + shown
	return &entry{open: func(ctx context.Context) (io.ReadCloser, error) {
		transport, err := registry.NewTransport()
		if err != nil {
			return nil, err
		}
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, ref, nil)
		if err != nil {
			return nil, registry.Explain(ctx, action, err)
		}
		client := http.Client{Transport: transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
			next.Header.Del("Referer") // it would carry a signed query to the next host
			if len(via) >= 10 {
				return http.ErrUseLastResponse
			}
			return nil
		}}
		resp, err := client.Do(req)
		if err != nil {
			return nil, registry.Explain(ctx, action, err)
		}
		if resp.StatusCode != http.StatusOK {
			resp.Body.Close()
			return nil, registry.Status(action, resp.StatusCode)
		}
		return explained{resp.Body, func(err error) error { return registry.Explain(ctx, action, err) }}, nil
	}}, shown, nil
}

type explained struct {
	io.ReadCloser
	explain func(error) error
}

func (e explained) Read(p []byte) (int, error) {
	n, err := e.ReadCloser.Read(p)
	if !errors.Is(err, io.EOF) {
		err = e.explain(err)
	}
	return n, err
}
