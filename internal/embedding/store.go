package embedding

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"example.com/codegraph/internal/disk/cachedir"
)

// The files of a model in the store.
const (
	WeightsFile   = "model.onnx"
	TokenizerFile = "tokenizer.json"
)

// RuntimeVersion is the ONNX Runtime of the store, and the oldest that works.
const RuntimeVersion = "1.23.2"

// LibraryEnv names the variable that points to an ONNX Runtime library of the user's.
const LibraryEnv = "CG_ONNXRUNTIME"

// A Ref identifies a model. The store is keyed by Sum alone, so an artifact can
// make a reader load nothing that its user has not fetched.
type Ref struct {
	Sum  string // a hash of its two files
	Name string // OWNER/NAME[@REVISION] on a hub; "" for a model from a folder
}

// ParseRef reads what [Ref.String] wrote. It drops a name that no hub could
// have, since names are shown inside commands.
func ParseRef(text string) Ref {
	sum, name, _ := strings.Cut(text, " ")
	if !IsName(name) {
		name = ""
	}
	return Ref{sum, name}
}

func (r Ref) String() string { return strings.TrimSpace(r.Sum + " " + r.Name) }

// IsName reports whether text has the form OWNER/NAME[@REVISION].
func IsName(text string) bool {
	name, revision, pinned := strings.Cut(text, "@")
	owner, name, _ := strings.Cut(name, "/")
	return isWord(owner) && isWord(name) && (!pinned || isWord(revision))
}

func isWord(s string) bool {
	const alphanumeric = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return s != "" && len(s) <= 96 && strings.Contains(alphanumeric, s[:1]) && strings.Trim(s, alphanumeric+"._-") == ""
}

// Dir returns the model's folder in the store, which may not exist.
func (r Ref) Dir() (string, error) {
	if sum, err := hex.DecodeString(r.Sum); err != nil || len(sum) != sha256.Size {
		return "", fmt.Errorf("%.80q is not the hash of a model", r.Sum)
	}
	return StorePath("model-" + r.Sum)
}

// Library returns the path of ONNX Runtime's shared library, which may not exist.
func Library() (string, error) {
	if path := os.Getenv(LibraryEnv); path != "" {
		return filepath.Abs(path)
	}
	dir, err := StorePath("onnxruntime-" + RuntimeVersion + "-" + runtime.GOARCH)
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(dir, "onnxruntime.dll"), err
	case "darwin":
		return filepath.Join(dir, "libonnxruntime."+RuntimeVersion+".dylib"), err
	}
	return filepath.Join(dir, "libonnxruntime.so."+RuntimeVersion), err
}

// StorePath returns the place of an entry. Entries lie among the toolchains, and are evicted as those are.
func StorePath(entry string) (string, error) {
	cache, err := cachedir.Dir()
	return filepath.Join(cache, "toolchains", entry), err
}
