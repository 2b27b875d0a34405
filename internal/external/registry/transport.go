package registry

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

// TimeoutEnv names the setting for how long a server may stall.
const TimeoutEnv = "CG_REMOTE_TIMEOUT"

const (
	defaultTimeout = 20 * time.Second
	// Fewer bytes than this within the timeout count as a stall, so that a
	// trickle cannot hold a transfer open for ever.
	minProgress = 32 << 10
)

// NewTransport returns an HTTP transport that refuses plain HTTP beyond
// loopback, after a redirect too, and that ends an exchange which stalls.
func NewTransport() (http.RoundTripper, error) {
	timeout := defaultTimeout
	if setting := os.Getenv(TimeoutEnv); setting != "" {
		var err error
		if timeout, err = time.ParseDuration(setting); err != nil || timeout <= 0 {
			return nil, &Error{fmt.Sprintf("%s is %q", TimeoutEnv, setting), "Set it to a time such as 90s.", nil}
		}
	}
	next := &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true,
		DisableCompression:  true, // so that the bytes counted are the bytes sent
		MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute,
	}
	return guard{next, timeout}, nil
}

type guard struct {
	next    http.RoundTripper
	timeout time.Duration
}

func (g guard) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Scheme != "https" && !isLoopback(req.URL.Hostname()) {
		if req.Body != nil {
			req.Body.Close()
		}
		return nil, &plainError{req.URL.Host}
	}
	w := &watchdog{timeout: g.timeout}
	w.ctx, w.cancel = context.WithCancel(req.Context())
	w.timer = time.AfterFunc(g.timeout, func() {
		w.fired.Store(true)
		w.cancel()
	})
	req = req.WithContext(w.ctx)
	if req.Body != nil && req.Body != http.NoBody {
		req.Body = watched{req.Body, w, func() {}}
	}
	resp, err := g.next.RoundTrip(req)
	if err != nil {
		w.stop()
		return nil, w.blame(err)
	}
	w.timer.Reset(g.timeout)
	resp.Body = watched{resp.Body, w, w.stop}
	return resp, nil
}

// A plainError is a request that was not sent, for want of TLS.
type plainError struct{ host string }

func (e *plainError) Error() string { return "plain HTTP to " + e.host + " is not allowed" }

// A watchdog cancels one exchange unless it keeps moving.
type watchdog struct {
	ctx     context.Context
	cancel  context.CancelFunc
	timeout time.Duration
	timer   *time.Timer
	moved   atomic.Int64
	fired   atomic.Bool
}

func (w *watchdog) stop() {
	w.timer.Stop()
	w.cancel()
}

func (w *watchdog) blame(err error) error {
	if err != nil && w.fired.Load() {
		return &Error{fmt.Sprintf("the server stalled for %v", w.timeout), "Try again, or allow it longer with " + TimeoutEnv + ".", nil}
	}
	return err
}

type watched struct {
	body io.ReadCloser
	dog  *watchdog
	done func()
}

func (b watched) Read(p []byte) (int, error) {
	n, err := b.body.Read(p)
	if b.dog.moved.Add(int64(n)) >= minProgress {
		b.dog.moved.Store(0)
		b.dog.timer.Reset(b.dog.timeout)
	}
	return n, b.dog.blame(err)
}

func (b watched) Close() error {
	defer b.done()
	return b.body.Close()
}

func hostname(hostport string) string {
	if host, _, err := net.SplitHostPort(hostport); err == nil {
		return host
	}
	return strings.Trim(hostport, "[]")
}

func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}
