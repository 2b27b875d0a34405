package serve_test

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/codegraph/artifact"
	"example.com/codegraph/serve"
)

func TestListenUI(t *testing.T) {
	s := open(t, shop(t))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	err := s.ListenUI(ctx, serve.UIOptions{Ready: func(address string) {
		defer stop()
		for _, c := range []struct {
			host, origin string
			want         int
		}{{"localhost", "http://localhost", 200}, {"evil.example", "http://localhost", 403}, {"localhost", "https://evil.example", 403}} {
			request, _ := http.NewRequestWithContext(ctx, http.MethodGet, address+"data/overview", nil)
			request.Host = c.host
			request.Header.Set("Origin", c.origin)
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			if response.Body.Close(); response.StatusCode != c.want {
				t.Errorf("%+v: got %d", c, response.StatusCode)
			}
		}
		parsed, _ := url.Parse(address)
		port, _ := strconv.Atoi(parsed.Port())
		if err := s.ListenUI(ctx, serve.UIOptions{Port: port}); err == nil || !strings.Contains(err.Error(), "already in use") {
			t.Errorf("a port in use: %v", err)
		}
	}})
	if err != nil {
		t.Error(err)
	}
	if err := s.ListenUI(t.Context(), serve.UIOptions{Port: 70000}); !errors.Is(err, serve.ErrUsage) {
		t.Errorf("a port out of range: %v", err)
	}
	if err := s.ListenUI(t.Context(), serve.UIOptions{Base: filepath.Join(t.TempDir(), "none")}); !errors.Is(err, artifact.ErrNotFound) {
		t.Errorf("a missing base: %v", err)
	}
}
