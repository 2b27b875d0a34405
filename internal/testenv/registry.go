package testenv

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The one account of a [PrivateRegistry].
const (
	RegistryUser     = "tester"
	RegistryPassword = "open-sesame"
	passwordBcrypt   = "$2b$04$cgcgcgcgcgcgcgcgcgcgcui1yzoiHGqN2X6iphXJV4NDAkwjY9dgC"
)

// A Server is a running docker-registry.
type Server struct {
	Host    string // 127.0.0.1:PORT
	Storage string // the folder of its blobs, for a test to damage
	Stop    func() // which the end of the test also calls
}

// Registry starts an empty registry on loopback, open to all.
func Registry(t testing.TB) *Server { return startRegistry(t, "") }

// PrivateRegistry starts one that wants basic authentication. See [Server.Login].
func PrivateRegistry(t testing.TB) *Server {
	accounts := writeIn(t, "htpasswd", RegistryUser+":"+passwordBcrypt+"\n")
	return startRegistry(t, fmt.Sprintf("auth: {htpasswd: {realm: test, path: %q}}\n", accounts))
}

// Login returns a folder for DOCKER_CONFIG, as `docker login` would leave it.
func (s *Server) Login(t testing.TB, password string) string {
	auth := base64.StdEncoding.EncodeToString([]byte(RegistryUser + ":" + password))
	return filepath.Dir(writeIn(t, "config.json", fmt.Sprintf(`{"auths": {%q: {"auth": %q}}}`, s.Host, auth)))
}

func startRegistry(t testing.TB, settings string) *Server {
	t.Helper()
	Need(t, "docker-registry")
	s := &Server{Storage: t.TempDir()}
	config := writeIn(t, "config.yml", fmt.Sprintf(`version: 0.1
log: {level: info, accesslog: {disabled: true}}
storage: {filesystem: {rootdirectory: %q}, delete: {enabled: true}}
http: {addr: "127.0.0.1:0", secret: test, relativeurls: true}
`, s.Storage)+settings)
	cmd := exec.Command("docker-registry", "serve", config)
	cmd.Env = []string{} // REGISTRY_* would override the file
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	s.Stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // it was killed
	}
	t.Cleanup(s.Stop)

	var said strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); {
		fmt.Fprintln(&said, lines.Text())
		if _, rest, ok := strings.Cut(lines.Text(), "listening on "); ok {
			s.Host, _, _ = strings.Cut(rest, `"`)
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return s
		}
	}
	t.Fatalf("docker-registry did not start:\n%s", &said)
	return nil
}

func writeIn(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
