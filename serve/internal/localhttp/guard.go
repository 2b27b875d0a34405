// Package localhttp serves HTTP to the user's own programs and to no one else: not to
// another machine or user without a token, and not to a web page of another site, even
// one whose name has been pointed at this machine.
package localhttp

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// A Policy says which requests reach a handler.
type Policy struct {
	// Loopback says that only this machine can connect, so a Host must name it.
	// Elsewhere its names are not known, and the token keeps others out.
	Loopback bool
	Token    string // if not empty, each request must bear it
}

// Wrap answers a foreign Host, Origin or user with 403, and a wrong token with 401.
func (p Policy) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch {
		case p.Loopback && !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "the Host header must be localhost or a loopback address", http.StatusForbidden)
		case !p.admitsOrigin(r):
			http.Error(w, "requests from another site's pages are refused", http.StatusForbidden)
		case fromStranger(r):
			http.Error(w, "another user started this server; start your own, or have `cg serve` run with CG_TOKEN", http.StatusForbidden)
		case p.Token != "" && !bears(r, p.Token):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the server's token as Authorization: Bearer TOKEN", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// strangerKey marks, in the context of a connection, the function that calls [isStranger] for it.
type strangerKey struct{}

func fromStranger(r *http.Request) bool {
	check, ok := r.Context().Value(strangerKey{}).(func() bool)
	return ok && check()
}

func (p Policy) admitsOrigin(r *http.Request) bool {
	for _, value := range r.Header.Values("Origin") {
		origin, err := url.Parse(value)
		if err != nil || origin.Scheme != "http" && origin.Scheme != "https" {
			return false
		}
		if own := strings.EqualFold(origin.Host, r.Host) || p.Loopback && isLoopback(origin.Hostname()); !own {
			return false
		}
	}
	return true
}

// bears compares hashes, so that the time taken tells nothing, not even the length.
func bears(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	got, want := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1 && strings.EqualFold(scheme, "Bearer")
}

// isLoopback looks up no name, since whoever owns a name decides where it leads.
func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
