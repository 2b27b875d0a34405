package provision

import (
	"fmt"
	"strings"
)

// DeclaredImage describes an image that a repository names for an indexer of
// its own. The engine may be nil. A pinned image runs without the user's trust,
// so it must come from a registry.
func DeclaredImage(e *Engine, reference string) (*Image, error) {
	name, digest, pinned := strings.Cut(reference, "@")
	if tag := strings.LastIndexByte(name, ':'); pinned && tag > strings.LastIndexByte(name, '/') {
		name = name[:tag] // beside a digest, it is only a comment
		reference = name + "@" + digest
	}
	if err := CheckRepository(name); pinned && err != nil {
		return nil, fmt.Errorf("image %s: %w", reference, err)
	}
	return &Image{Tag: reference, Digest: digest, Engine: e}, nil
}
