package localhttp

import (
	"context"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"example.com/codegraph/internal/testenv"
)

func TestAnotherUserNeedsAToken(t *testing.T) {
	testenv.Need(t, "curl")
	if os.Getuid() != 0 {
		t.Skip("only root can connect as another user")
	}
	for _, c := range []struct {
		token string
		uid   uint32
		want  string
	}{{"", 0, "welcome"}, {"", 65534, "another user"}, {"sesame", 65534, "welcome"}} {
		ctx, stop := context.WithCancel(t.Context())
		welcome := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("welcome")) })
		err := Serve(ctx, "0", c.token, welcome, func(address net.Addr) {
			defer stop()
			curl := exec.Command("curl", "-qs", "--noproxy", "*", "-H", "Authorization: Bearer sesame", "http://"+address.String())
			curl.Dir, curl.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: c.uid, Gid: c.uid}}
			if out, err := curl.Output(); err != nil || !strings.Contains(string(out), c.want) {
				t.Errorf("%+v: got %q, %v", c, out, err)
			}
		})
		if err != nil {
			t.Error(err)
		}
	}
}
