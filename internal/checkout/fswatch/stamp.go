// Package fswatch notices that files have changed: by their metadata, which is
// the truth, and by the kernel's events, which only spare a look at it.
package fswatch

import (
	"time"

	"example.com/codegraph/internal/checkout/stamp"
)

// A Stamp is a hash of a file's metadata, which any write changes.
type Stamp uint64

// The stamps that are no hash.
const (
	Untrusted Stamp = iota // equal to no file's
	Absent
)

func stampFrom(fields ...uint64) Stamp {
	var h uint64
	for _, field := range fields {
		h = (h ^ field) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return max(Stamp(h), Absent+1)
}

// TrustedStamp returns the stamp of a path that is read after the time since.
// File times are coarse: a path changed just before could change again and keep its stamp.
func (f Folder) TrustedStamp(path string, since time.Time) Stamp {
	s, changed := f.Stamp(path)
	if !(stamp.Stamp{Changed: changed}).Settled(since) {
		return Untrusted
	}
	return s
}
