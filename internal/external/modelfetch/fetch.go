// Package modelfetch puts a model and ONNX Runtime into the store that package encoder
// reads. It is the only part of search by meaning that uses the network, and
// serving never imports it.
package modelfetch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/embedding"
)

// Default is the embedding model that is used unless another is named. Its files are pinned.
const (
	Default         = "Xenova/all-MiniLM-L6-v2"
	defaultRevision = "751bff37182d3f1213fa05d7196b954e230abad9"
	defaultSum      = "157e838af89eb59a45ed30d9bbe383ee9f94d993c9e2dedce7ce2a2de8a54855"
)

// weightsPaths are where a model may have its network, the fastest first.
var weightsPaths = [...]string{"onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"}

// Options limit what [Model] may do.
type Options struct {
	Offline bool   // download nothing
	Root    string // a repository, from which no program may run
}

// An Error says why a model cannot be had or used.
type Error struct {
	Model string
	Err   error
}

func (e *Error) Error() string { return fmt.Sprintf("cannot use the model %s: %v", e.Model, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Remedy says what the user can do.
func (e *Error) Remedy() string {
	switch {
	case errors.Is(e.Err, embedding.ErrStatic):
		return "Use a cg built with `go build ./cmd/cg`."
	case errors.Is(e.Err, embedding.ErrMissing):
		return "Run `cg model fetch " + e.Model + "` first, or leave out --no-fetch."
	case errors.Is(e.Err, errRuntime):
		return "Install Python 3 with pip, or set " + embedding.LibraryEnv + " to the library of ONNX Runtime " + embedding.RuntimeVersion + " or later."
	}
	return "Name a model on the hub (OWNER/NAME; HF_ENDPOINT and HF_TOKEN apply) or a folder, with model.onnx and a WordPiece tokenizer.json."
}

// Model makes a model ready for [embedding.Open]. The spec is a folder, or else a
// name on the hub, which is downloaded once.
func Model(ctx context.Context, spec string, opts Options) (ref embedding.Ref, err error) {
	switch {
	case !embedding.Supported:
		err = embedding.ErrStatic
	case namesFolder(spec):
		ref.Sum, err = fromFolder(spec)
	case embedding.IsName(spec):
		ref, err = fromHub(ctx, spec, opts.Offline)
	default:
		err = errors.New("it is neither a folder nor a name like OWNER/NAME")
	}
	if err == nil {
		err = installRuntime(ctx, opts)
	}
	if err != nil {
		return ref, &Error{spec, err}
	}
	return ref, nil
}

// Identify returns a text that changes with the model, for a cache key. It downloads nothing.
func Identify(spec string) (string, error) {
	if !namesFolder(spec) {
		return spec, nil
	}
	sum, err := read(inFolder(spec), "")
	if err != nil {
		return "", &Error{spec, err}
	}
	return sum, nil
}

// namesFolder is false for [Default]: a repository could have a folder of that name.
func namesFolder(spec string) bool { return spec != Default && isFolder(spec) }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// A source opens a model's file, or fails with [fs.ErrNotExist].
type source func(path string) (io.ReadCloser, error)

func inFolder(dir string) source {
	return func(path string) (io.ReadCloser, error) { return os.Open(filepath.Join(dir, path)) }
}

func fromFolder(dir string) (string, error) {
	sum, err := read(inFolder(dir), "")
	if err != nil || stored(sum) {
		return sum, err
	}
	return store(inFolder(dir), sum)
}

func stored(sum string) bool {
	dir, err := embedding.Ref{Sum: sum}.Dir()
	return err == nil && isFolder(dir)
}

// store copies a model into the store, unless want is a hash and not its own.
func store(from source, want string) (sum string, err error) {
	err = publish(func(tmp string) (string, error) {
		if sum, err = read(from, tmp); err != nil {
			return "", err
		}
		if want != "" && sum != want {
			return "", fmt.Errorf("its files have the checksum %s, and not %s", sum, want)
		}
		return embedding.Ref{Sum: sum}.Dir()
	})
	return sum, err
}

// publish has fill make an entry in a temporary folder, and moves that to the path that fill returns.
func publish(fill func(tmp string) (string, error)) error {
	parent, err := embedding.StorePath("")
	if err == nil {
		err = os.MkdirAll(parent, 0o755)
	}
	if err != nil {
		return err
	}
	tmp, err := os.MkdirTemp(parent, cachedir.OwnTempPrefix())
	if err != nil {
		return err
	}
	defer os.RemoveAll(tmp)
	entry, err := fill(tmp)
	if err != nil {
		return err
	}
	if err := os.Rename(tmp, entry); err != nil && !isFolder(entry) { // else another run was first
		return err
	}
	return nil
}

// read returns the hash of a model's files, and copies them into dir unless that is "".
func read(from source, dir string) (string, error) {
	one := func(name string, paths ...string) (string, error) {
		for _, path := range paths {
			file, err := from(path)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return "", err
			}
			defer file.Close()
			return save(file, dir, name)
		}
		return "", fmt.Errorf("found no %s", strings.Join(paths, " or "))
	}
	words, err := one(embedding.TokenizerFile, embedding.TokenizerFile)
	if err != nil {
		return "", err
	}
	weights, err := one(embedding.WeightsFile, weightsPaths[:]...)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(weights+" "+words))), err
}

// save returns the SHA-256 of what it reads, and writes that to dir/name unless dir is "".
func save(from io.Reader, dir, name string) (sum string, err error) {
	if dir != "" {
		file, createErr := os.Create(filepath.Join(dir, name))
		if createErr != nil {
			return "", createErr
		}
		defer func() { err = errors.Join(err, file.Sync(), file.Close()) }()
		from = io.TeeReader(from, file)
	}
	hash := sha256.New()
	_, err = io.Copy(hash, from)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
