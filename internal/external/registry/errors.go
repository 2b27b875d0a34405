package registry

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

// The failures that a caller may want to tell apart, with [errors.Is].
var (
	ErrNotFound = errors.New("not found")
	ErrDenied   = errors.New("access denied")
	ErrWrong    = errors.New("wrong content") // not the bytes or the type asked for
)

// An Error is a failed exchange with a server. Its text is cg's own: a server's
// words and a redirect's address can hold a credential, so they are left out.
type Error struct {
	cause, remedy string
	kind          error
}

func (e *Error) Error() string { return e.cause }

func (e *Error) Unwrap() error { return e.kind }

// Remedy says what the user can do.
func (e *Error) Remedy() string { return e.remedy }

// answered reports whether err is a registry's reply with one of the status codes.
func answered(err error, codes ...int) bool {
	refusal, ok := errors.AsType[*transport.Error](err)
	return ok && slices.Contains(codes, refusal.StatusCode)
}

// explainLookUp explains a failed request for one tag. Artifactory forbids a tag that is
// missing, so that answer is believed only from a registry that will not list the tags either.
func (r *Repo) explainLookUp(ctx context.Context, action string, err error) error {
	if answered(err, http.StatusForbidden) && r.mayList(ctx) {
		e := Status(action, http.StatusForbidden)
		e.kind, e.remedy = ErrNotFound, "Check that the tag was pushed, and that no policy of the registry blocks it."
		return e
	}
	return r.explain(ctx, action, err)
}

func (r *Repo) mayList(ctx context.Context) bool {
	r.listing.Do(func() {
		_, err := r.puller.Lister(ctx, r.name) // which gets one page
		r.listable = err == nil || answered(err, http.StatusNotFound)
	})
	return r.listable
}

func (r *Repo) explain(ctx context.Context, action string, err error) error {
	refusal, ok := errors.AsType[*transport.Error](err)
	if !ok {
		return Explain(ctx, action, err)
	}
	e, host := Status(action, refusal.StatusCode), r.name.RegistryStr()
	for _, detail := range refusal.Errors {
		if code := string(detail.Code); len(code) < 30 && strings.Trim(code, upper+"_") == "" {
			e.cause += " (" + code + ")"
			break
		}
	}
	switch {
	case refusal.StatusCode == http.StatusMethodNotAllowed:
		e.remedy = "Check that the registry is not read-only, nor a mirror."
	case !errors.Is(e, ErrDenied):
	case r.login.withheld != "":
		e.remedy = r.login.withheld
		return e
	case r.login.anonymous:
		e.remedy = "Log in with `docker login " + host + "`: no credentials are stored for it."
	default:
		e.remedy = "It refused the stored credentials. Check their rights, or run `docker login " + host + "` again."
	}
	if errors.Is(e, ErrDenied) && refusal.Request != nil && slices.Contains([]string{http.MethodGet, http.MethodHead}, refusal.Request.Method) {
		e.remedy += " Some registries also answer so until the first push."
	}
	return e
}

// Explain turns the failure of a request into an [*Error] that starts with
// action. Cancellation, a local file's error and nil stay as they are.
func Explain(ctx context.Context, action string, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return err
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return &Error{action + ": " + e.cause, e.remedy, e.kind}
	}
	if e, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &Error{action + ": " + e.Error(), "Trust your CA in the system's store, or name it in SSL_CERT_FILE.", nil}
	}
	const reach = "Check the address, that the server is up, and HTTPS_PROXY if you need one."
	if e, ok := errors.AsType[*net.OpError](err); ok {
		return &Error{action + ": " + e.Error(), reach, nil}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &Error{action + ": the server closed the connection early", "Try again.", nil}
	}
	if errors.Is(err, errPlainHTTP) || errors.Is(err, http.ErrSchemeMismatch) {
		return &Error{action + ": that would take plain HTTP", "Use HTTPS: only loopback may do without.", nil}
	}
	return &Error{action + ": the server's answer is not what was asked for", reach, ErrWrong}
}

// Status returns the error for an HTTP status that is not a success.
func Status(action string, code int) *Error {
	e := &Error{cause: fmt.Sprintf("%s: the server answered %d %s", action, code, http.StatusText(code))}
	switch {
	case code == http.StatusNotFound:
		e.kind, e.remedy = ErrNotFound, "Check the name, and that something was pushed there."
	case code == http.StatusUnauthorized, code == http.StatusForbidden:
		e.kind, e.remedy = ErrDenied, "Check that you have access to it."
	case code == http.StatusTooManyRequests, code >= 500:
		e.remedy = "Try again later."
	default:
		e.remedy = "Check the address, and the server's own log."
	}
	return e
}
