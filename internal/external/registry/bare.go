package registry

import (
	"net"
	"os"
	"strings"
)

// StartsWithHost judges a reference with no scheme, which could also be a path.
// A port or a login makes a host certain. A folder that exists is never one.
func StartsWithHost(ref string) (maybe, certain bool) {
	first, _, nested := strings.Cut(ref, "/")
	if _, err := os.Stat(first); err == nil || !nested || strings.HasPrefix(first, ".") || strings.Contains(ref, "://") {
		return false, false
	}
	_, port, _ := net.SplitHostPort(first)
	certain = port != "" && strings.Trim(port, "0123456789") == "" || strings.Contains(first, "@")
	return certain || strings.Contains(first, ".") || first == "localhost", certain
}
