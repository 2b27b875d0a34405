package localhttp

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestPolicy(t *testing.T) {
	local, shared := Policy{Loopback: true}, Policy{Token: "sesame"}
	for _, c := range []struct {
		policy                      Policy
		host, origin, authorization string
		want                        int
	}{
		{local, "127.0.0.1:7000", "", "", 200},
		{local, "LOCALHOST", "http://[::1]:3000", "", 200},
		{local, "[::1]:7000", "http://localhost:7000", "", 200},
		{local, "other.test:7000", "", "", 403},
		{local, "other.test:7000", "http://other.test:7000", "", 403},
		{local, "127.0.0.1.other.test", "", "", 403},
		{local, "localhost:7000", "https://localhost.other.test", "", 403},
		{local, "localhost:7000", "http://localhost@other.test", "", 403},
		{local, "localhost:7000", "null", "", 403},
		{Policy{true, "sesame"}, "localhost", "", "", 401},
		{shared, "graph.test", "", "bearer sesame", 200},
		{shared, "graph.test", "https://graph.test", "Bearer sesame", 200},
		{shared, "graph.test", "https://other.test", "Bearer sesame", 403},
		{shared, "graph.test", "", "Bearer sesam", 401},
		{shared, "graph.test", "", "Basic sesame", 401},
		{shared, "localhost", "", "", 401},
	} {
		r, w := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", nil), httptest.NewRecorder()
		r.Host = c.host
		r.Header.Set("Authorization", c.authorization)
		if c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		c.policy.Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(w, r)
		if w.Code != c.want || strings.Contains(w.Body.String(), "sesame") {
			t.Errorf("%+v: got %d %s", c, w.Code, w.Body)
		}
	}
}

func TestPlan(t *testing.T) {
	for given, want := range map[string]string{"80": "127.0.0.1:80", ":0": "127.0.0.1:0", "localhost:1": "127.0.0.1:1", "[::1]:1": "[::1]:1"} {
		if got, policy, err := plan(given, ""); got != want || !policy.Loopback {
			t.Errorf("%s: got %s, %+v, %v", given, got, policy, err)
		}
	}
	for given, want := range map[string]error{
		"0.0.0.0:80": ErrNoToken, "[::]:80": ErrNoToken, "graph.test:80": ErrNoToken,
		"localhost": ErrAddress, "65536": ErrAddress, "http://localhost:80": ErrAddress,
	} {
		if _, _, err := plan(given, " "); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", given, err, want)
		}
	}
	if _, policy, err := plan("0.0.0.0:80", "sesame\n"); err != nil || policy != (Policy{Token: "sesame"}) {
		t.Errorf("got %+v, %v", policy, err)
	}
}

func TestARequestUnderWayOutlivesTheStop(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	address, done := make(chan string, 1), make(chan error, 1)
	go func() {
		done <- Serve(ctx, "0", "", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			stop()
			_, _ = io.WriteString(w, "whole")
		}), func(at net.Addr) { address <- at.String() })
	}()
	at := <-address
	if err := Serve(ctx, at, "", nil, nil); err == nil || !strings.Contains(err.Error(), "already in use") {
		t.Errorf("a second server gave %v", err)
	}
	response, err := http.Get("http://" + at)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); string(body) != "whole" || <-done != nil {
		t.Errorf("got %q, %v", body, err)
	}
}
