// Command install builds scip-go and the shim into the folder that it is given.
// It runs in an unpacked copy of this toolchain, on the host or in an image build.
//
// It mends the lines of scip-go that lose "implements" relationships.
package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

const (
	scipGo  = "github.com/scip-code/scip-go"
	copyDir = "_scip-go"

	faultyFile = "internal/implementations/implementations.go"
)

// mends gives each faulty line its replacement.
var mends = [][2]string{
	// It takes any package that was checked from source for one of the project's,
	// and then finds no symbols in it. Under the shim that is every dependency.
	{"remotePackages[pkgID] = pkg\n", "pkg.TypesInfo = nil; remotePackages[pkgID] = pkg\n"},
	// A type of another package can get an unexported method by embedding.
	{"if iface.HasUnexported && ty.PkgPath != iface.PkgPath {\n", "if false {\n"},
}

func main() {
	if err := install(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func install(bin string) error {
	defer os.RemoveAll(copyDir)
	if err := copyMended(); err != nil {
		return err
	}
	for name, pkg := range map[string]string{"scip-go": scipGo + "/cmd/scip-go", "go": "./shim"} {
		if runtime.GOOS == "windows" {
			name += ".exe"
		}
		if _, err := goCommand("build", "-ldflags=-s", "-o", filepath.Join(bin, name), pkg); err != nil {
			return err
		}
	}
	return nil
}

// copyMended replaces the module, once go.sum has vouched for it, by a mended copy.
func copyMended() error {
	source, err := goCommand("list", "-f", "{{.Module.Dir}}", scipGo+"/cmd/scip-go")
	if err != nil {
		return err
	}
	if err := os.CopyFS(copyDir, os.DirFS(source)); err != nil {
		return err
	}
	file := filepath.Join(copyDir, faultyFile)
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	for _, mend := range mends {
		if bytes.Count(text, []byte(mend[0])) != 1 {
			return fmt.Errorf("%s has changed; see whether it still needs mending", faultyFile)
		}
		text = bytes.Replace(text, []byte(mend[0]), []byte(mend[1]), 1)
	}
	if err := os.WriteFile(file, text, 0o644); err != nil {
		return err
	}
	_, err = goCommand("mod", "edit", "-replace", scipGo+"=./"+copyDir)
	return err
}

func goCommand(args ...string) (string, error) {
	cmd := exec.Command(filepath.Join(os.Getenv("GOROOT"), "bin", "go"), args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return string(bytes.TrimSpace(out)), err
}
