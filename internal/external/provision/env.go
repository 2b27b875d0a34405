package provision

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/checkout/gitdir"
)

// networkSettings name the user's proxies and package mirrors.
var networkSettings = []string{
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
	"GOPROXY", "GOSUMDB", "GONOSUMDB", "GONOPROXY", "GOPRIVATE", "GOINSECURE",
	"npm_config_registry", "NPM_CONFIG_REGISTRY", "CG_MAVEN_MIRROR",
}

// NetworkEnv returns the user's proxies and package mirrors, as NAME=value.
func NetworkEnv() []string { return Inherit(networkSettings...) }

// ExtraCA returns the file of certificates that the user trusts, or "".
func ExtraCA() string {
	for _, name := range []string{"SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"} {
		if info, err := os.Stat(os.Getenv(name)); err == nil && info.Mode().IsRegular() {
			return os.Getenv(name)
		}
	}
	return ""
}

// Inherit returns those of the named variables that are set, as NAME=value.
func Inherit(names ...string) []string {
	var env []string
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// A Path is a list of folders to find programs in.
type Path []string

// UserPath returns the user's PATH without the folders that the repository at
// root could have filled: relative ones and those inside it. "" stands for
// the project around the working folder.
func UserPath(root string) Path {
	if root == "" {
		root = workingProject()
	}
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir) || inside(dir, root)
	})
}

// workingProject returns the checkout around the working folder, else that folder,
// unless it holds the user's own programs.
func workingProject() string {
	dir, _ := os.Getwd()
	if top, ok := gitdir.Top(dir); ok {
		dir = top
	}
	if home, _ := os.UserHomeDir(); dir == filepath.Dir(dir) || inside(home, dir) {
		return ""
	}
	return dir
}

// inside reports whether path lies in root, as written or once links are followed.
func inside(path, root string) bool {
	rootInfo, err := os.Stat(root)
	if err != nil {
		return false
	}
	resolved, _ := filepath.EvalSymlinks(path)
	for _, dir := range []string{path, resolved} {
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if info, err := os.Stat(dir); err == nil && os.SameFile(info, rootInfo) {
				return true
			}
		}
	}
	return false
}

// Find returns the absolute path of a program.
func (p Path) Find(program string) (string, error) {
	if filepath.IsAbs(program) {
		return program, nil
	}
	for _, dir := range p {
		if file, err := exec.LookPath(filepath.Join(dir, program)); err == nil {
			return file, nil
		}
	}
	return "", fmt.Errorf("%s is not on PATH", program)
}

// Env returns the path as a variable.
func (p Path) Env() string { return "PATH=" + strings.Join(p, string(os.PathListSeparator)) }

// neutralDir is a working folder where no project's settings apply. Version
// managers and the go command choose a program by the files above theirs.
func neutralDir() string { return filepath.VolumeName(os.TempDir()) + string(filepath.Separator) }
