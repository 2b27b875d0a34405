package modelfetch

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"example.com/codegraph/internal/embedding"
	"example.com/codegraph/internal/external/proc"
	"example.com/codegraph/internal/external/provision"
)

var errRuntime = errors.New("cannot install ONNX Runtime")

// wheels pin the packages in which ONNX Runtime's makers publish its library.
// No Python code of theirs is installed or run.
var wheels = map[string]struct{ platform, sha256 string }{
	"linux/amd64":   {"manylinux_2_28_x86_64", "0f9b4ae77f8e3c9bee50c27bc1beede83f786fe1d52e99ac85aa8d65a01e9b77"},
	"linux/arm64":   {"manylinux_2_28_aarch64", "76ff670550dc23e58ea9bc53b5149b99a44e63b34b524f7b8547469aaa0dcb8c"},
	"darwin/amd64":  {"macosx_13_0_x86_64", "218295a8acae83905f6f1aed8cacb8e3eb3bd7513a13fe4ba3b2664a19fc4a6b"},
	"darwin/arm64":  {"macosx_13_0_arm64", "b8f029a6b98d3cf5be564d52802bb50a8489ab73409fa9db0bf583eabb7c2321"},
	"windows/amd64": {"win_amd64", "25de5214923ce941a3523739d34a520aac30f21e631de53bba9174dc9c004435"},
}

func installRuntime(ctx context.Context, opts Options) error {
	library, err := embedding.Library()
	if err != nil {
		return err
	}
	switch _, err := os.Stat(library); {
	case err == nil:
		return nil
	case os.Getenv(embedding.LibraryEnv) != "":
		return fmt.Errorf("%w: $%s: %w", errRuntime, embedding.LibraryEnv, err)
	case opts.Offline:
		return fmt.Errorf("ONNX Runtime is %w", embedding.ErrMissing)
	}
	err = publish(func(tmp string) (string, error) {
		wheel, err := downloadWheel(ctx, tmp, opts.Root)
		if err != nil {
			return "", err
		}
		return filepath.Dir(library), errors.Join(extract(wheel, tmp, filepath.Base(library)), os.Remove(wheel))
	})
	if err != nil {
		return fmt.Errorf("%w: %w", errRuntime, err)
	}
	return nil
}

// downloadWheel goes through pip, which knows the user's index, proxy and credentials.
func downloadWheel(ctx context.Context, dir, root string) (string, error) {
	python, err := provision.UserPath(root).Find("python3")
	if err != nil {
		python, _ = provision.UserPath(root).Find("python")
		if python == "" {
			return "", err
		}
	}
	system := runtime.GOOS + "/" + runtime.GOARCH
	w, pinned := wheels[system]
	if !pinned {
		return "", fmt.Errorf("no build is pinned for %s", system)
	}
	pin := fmt.Sprintf("onnxruntime==%s --hash=sha256:%s\n", embedding.RuntimeVersion, w.sha256)
	if err := os.WriteFile(filepath.Join(dir, "pin.txt"), []byte(pin), 0o644); err != nil {
		return "", err
	}
	err = proc.Cmd{Dir: dir, Args: []string{python, "-E", "-m", "pip", "download", "--quiet", "--no-input", "--disable-pip-version-check",
		"--no-deps", "--only-binary=:all:", "--platform", w.platform, "--python-version", "3.12", "--dest", ".", "--require-hashes", "-r", "pin.txt"}}.Run(ctx)
	if err != nil {
		return "", err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".whl" {
			return filepath.Join(dir, entry.Name()), nil
		}
	}
	return "", errors.Join(errors.New("pip left no wheel"), err)
}

func extract(wheel, dir, library string) error {
	archive, err := zip.OpenReader(wheel)
	if err != nil {
		return err
	}
	defer archive.Close()
	file, err := archive.Open("onnxruntime/capi/" + library)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = save(file, dir, library)
	return err
}
