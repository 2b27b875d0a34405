//go:build !cgo || sqlite_omit_load_extension

package embedding

// Supported reports whether this build can load a model. A static program cannot
// load a library, and the tag that takes dlopen out of SQLite marks such a build.
const Supported = false

type session struct{}

func newSession(_, _ string) (*session, error) { return nil, ErrStatic }

func (*session) run(_, _ []int64) ([]float32, []int64, error) { return nil, nil, ErrStatic }
