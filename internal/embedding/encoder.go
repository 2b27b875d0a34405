// Package embedding runs small BERT-like models on this machine: one that turns a
// text into a vector, or one that judges how well a text answers a question.
//
// It never downloads; package modelfetch fills the store that it reads. ONNX Runtime
// is loaded when the first model is opened, so a program starts without it.
//
// It has its own WordPiece: the Go port of Hugging Face's tokenizers logs, and makes
// a cache folder in the user's home, which a reader must not.
package embedding

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"

	"example.com/codegraph/internal/disk/cachedir"
)

// Why [Open] may fail.
var (
	ErrMissing = errors.New("not on this machine")
	ErrStatic  = errors.New("this build is linked statically, and cannot load a model")
)

// The most tokens that a model is given. Time grows with them, and a symbol's
// text starts with what says most.
const (
	textTokens = 64
	pairTokens = 96
)

// Recipe changes whenever [Model.Embed] would give another vector for the same model and text.
const Recipe = "1 " + RuntimeVersion

// A Model is safe for concurrent use. Each call uses one thread.
type Model struct {
	words   *tokenizer
	session *session
}

var opened struct {
	sync.Mutex
	bySum map[string]*Model
}

// Open loads a model of the store, which then stays loaded for the life of the process.
func Open(ref Ref) (*Model, error) {
	if !Supported {
		return nil, ErrStatic
	}
	opened.Lock()
	defer opened.Unlock()
	if m := opened.bySum[ref.Sum]; m != nil {
		return m, nil
	}
	dir, dirErr := ref.Dir()
	library, libraryErr := Library()
	if err := errors.Join(dirErr, libraryErr); err != nil {
		return nil, err
	}
	vocabulary, err := os.ReadFile(filepath.Join(dir, TokenizerFile))
	if err != nil {
		return nil, fmt.Errorf("the model is %w", ErrMissing)
	}
	if _, err := os.Stat(library); err != nil && os.Getenv(LibraryEnv) == "" {
		return nil, fmt.Errorf("ONNX Runtime is %w", ErrMissing)
	}
	m := new(Model)
	if m.words, err = newTokenizer(vocabulary); err != nil {
		return nil, err
	}
	if m.session, err = newSession(library, filepath.Join(dir, WeightsFile)); err != nil {
		return nil, err
	}
	cachedir.Touch(dir)
	if os.Getenv(LibraryEnv) == "" {
		cachedir.Touch(filepath.Dir(library))
	}
	if opened.bySum == nil {
		opened.bySum = map[string]*Model{}
	}
	opened.bySum[ref.Sum] = m
	return m, nil
}

// Embed returns the mean of the vectors of a text's tokens, scaled to fill a byte.
//
// It takes one text because a quantised model scales its numbers over a whole
// batch, which would make a text's vector depend on its neighbours.
func (m *Model) Embed(text string) ([]int8, error) {
	out, shape, err := m.session.run(m.words.encode(textTokens, text))
	if err != nil {
		return nil, err
	}
	if len(shape) != 3 || len(out) == 0 {
		return nil, fmt.Errorf("it is no embedding model: it gives the shape %v, and not a vector for each token", shape)
	}
	sum := make([]float64, shape[2])
	for i, x := range out {
		sum[i%len(sum)] += float64(x)
	}
	return quantise(sum), nil
}

// Judge returns a cross-encoder's score for text as an answer to question. Higher is better.
func (m *Model) Judge(question, text string) (float64, error) {
	out, shape, err := m.session.run(m.words.encode(pairTokens, question, text))
	if err != nil {
		return 0, err
	}
	if len(out) != 1 {
		return 0, fmt.Errorf("it is no cross-encoder: it gives the shape %v, and not one score", shape)
	}
	return float64(out[0]), nil
}

// quantise keeps the direction only, which is all that [Cosine] needs.
func quantise(vector []float64) []int8 {
	var peak float64
	for _, x := range vector {
		peak = max(peak, math.Abs(x))
	}
	small := make([]int8, len(vector))
	for i, x := range vector {
		if peak > 0 {
			small[i] = int8(math.Round(x / peak * math.MaxInt8))
		}
	}
	return small
}

// Cosine says how alike two vectors are, from -1 to 1. It is 0 if their widths differ.
func Cosine(a, b []int8) float64 {
	if len(a) != len(b) {
		return 0
	}
	var ab, aa, bb int64
	for i := range a {
		x, y := int64(a[i]), int64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	if ab == 0 {
		return 0
	}
	return float64(ab) / math.Sqrt(float64(aa)*float64(bb))
}
