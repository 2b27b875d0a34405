package serve_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/codegraph/serve"
)

// listen serves on a free loopback port until the test ends.
func listen(t *testing.T, s *serve.Server, token string) string {
	t.Helper()
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	ready, done := make(chan string), make(chan error, 1)
	go func() {
		done <- s.ListenMCP(ctx, serve.HTTPOptions{Address: "0", Token: token, Ready: func(url string) { ready <- url }}, serve.MCPOptions{})
	}()
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		if stop(); <-done != nil {
			t.Error("the server did not stop cleanly")
		}
	})
	return <-ready
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func TestHTTPWithBothHandshakes(t *testing.T) {
	s := open(t, shop(t))
	url, client := listen(t, s, "sesame"), sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil)
	if _, err := client.Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: url}, nil); err == nil {
		t.Error("a client with no token got in")
	}
	for _, version := range []string{"2026-07-28", "2025-11-25", "2025-03-26"} {
		transport := &sdk.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: bearer("sesame")}}
		session, err := client.Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: version})
		if err != nil || session.InitializeResult().ProtocolVersion != version {
			t.Fatalf("%s: %v", version, err)
		}
		if listed, err := session.ListTools(t.Context(), nil); err != nil || len(listed.Tools) == 0 {
			t.Errorf("%s: got %+v, %v", version, listed, err)
		}
		if _, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "calers"}); err == nil || !strings.Contains(err.Error(), "callers") {
			t.Errorf("%s: a wrong tool gave %v", version, err)
		}
		a := args{"target": "DB.Save"}
		if got, failed := callTool(t, session, "callers", a); failed || got != ask(t, s, "callers", a) {
			t.Errorf("%s: got %q", version, got)
		}
		session.Close()
	}
}

func TestHTTPStatuses(t *testing.T) {
	const (
		ping   = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
		modern = `{"jsonrpc":"2.0","id":1,"method":"none","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
			`"io.modelcontextprotocol/clientCapabilities":{}}}}`
	)
	url := listen(t, open(t, shop(t)), "")
	for _, c := range []struct {
		method, headers, body string
		status                int
		want                  string
	}{
		{"POST", "", ping, 200, `"result":{}`},
		{"POST", "", `{"jsonrpc":"2.0","method":"notifications/initialized"}`, 202, ""},
		{"GET", "", "", 405, "POST"},
		{"POST", "Origin=https://other.test", ping, 403, "another site"},
		{"POST", "Host=other.test", ping, 403, "Host"},
		{"POST", "Content-Type=text/plain", ping, 415, "application/json"},
		{"POST", "", "{", 400, "-32700"},
		{"POST", "", strings.Repeat(" ", 8<<20+1), 413, "at most"},
		{"POST", "Mcp-Protocol-Version=1999-01-01", ping, 400, "2026-07-28"},
		{"POST", "", modern, 400, "-32020"},
		{"POST", "Mcp-Protocol-Version=2026-07-28 Mcp-Method=ping", modern, 400, "-32020"},
		{"POST", "Mcp-Protocol-Version=2026-07-28 Mcp-Method=none", modern, 404, "-32601"},
	} {
		r, _ := http.NewRequestWithContext(t.Context(), c.method, url, strings.NewReader(c.body))
		r.Header.Set("Content-Type", "application/json; charset=utf-8")
		for header := range strings.FieldsSeq(c.headers) {
			name, value, _ := strings.Cut(header, "=")
			r.Header.Set(name, value)
		}
		r.Host = r.Header.Get("Host")
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		if response.Body.Close(); response.StatusCode != c.status || !strings.Contains(string(body), c.want) {
			t.Errorf("%s %s %.60s: got %d %s", c.method, c.headers, c.body, response.StatusCode, body)
		}
	}
}
