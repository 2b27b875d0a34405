package localhttp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Reasons not to listen. Test for them with [errors.Is].
var (
	ErrAddress = errors.New("not an address")
	ErrNoToken = errors.New("a token is needed")
)

const (
	readTimeout  = 30 * time.Second
	writeTimeout = 2 * time.Minute // the first call may have a large artifact to unpack
	gracePeriod  = 500 * time.Millisecond

	windowsAddressInUse = syscall.Errno(10048) // WSAEADDRINUSE
)

// Serve listens at address, which is HOST:PORT, or a port alone for loopback, and
// tells ready where that is. When ctx ends, it gives the requests under way half a second
// to finish, cancels the rest and returns nil.
func Serve(ctx context.Context, address, token string, h http.Handler, ready func(net.Addr)) error {
	address, policy, err := plan(address, token)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return fmt.Errorf("%s is already in use: stop the program that has it, or give another port (0 picks a free one)", address)
	} else if err != nil {
		return err
	}
	server := &http.Server{Handler: policy.Wrap(h), ReadTimeout: readTimeout, WriteTimeout: writeTimeout, MaxHeaderBytes: 64 << 10}
	if policy.Token == "" {
		server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, strangerKey{}, sync.OnceValue(func() bool { return isStranger(conn) }))
		}
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	ready(listener.Addr())
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), gracePeriod)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

// plan decides where to listen and whom to admit, before any port is opened.
func plan(given, token string) (address string, policy Policy, err error) {
	address = given
	if !strings.Contains(given, ":") {
		address = ":" + given
	}
	host, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return "", policy, fmt.Errorf("%q is %w: give PORT or HOST:PORT, with a port up to 65535", given, ErrAddress)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	policy = Policy{Loopback: isLoopback(host), Token: strings.TrimSpace(token)}
	if !policy.Loopback && policy.Token == "" {
		return "", policy, fmt.Errorf("other machines can reach %s, so %w", given, ErrNoToken)
	}
	return net.JoinHostPort(host, port), policy, nil
}
