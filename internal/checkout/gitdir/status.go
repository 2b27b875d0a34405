package gitdir

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io/fs"
)

// A version is what the index records of a file's content.
type version struct {
	seconds, nanoseconds, size uint32
	id                         [sha256.Size]byte
	idLen                      uint8
}

func versionOf(entry []byte, hashLen int) version {
	const timeAt, sizeAt, idAt = 8, 36, 40
	be := binary.BigEndian
	v := version{seconds: be.Uint32(entry[timeAt:]), nanoseconds: be.Uint32(entry[timeAt+4:]), size: be.Uint32(entry[sizeAt:])}
	v.idLen = uint8(copy(v.id[:], entry[idAt:idAt+hashLen]))
	return v
}

// Entries returns all that git tracks. The caller must not change it.
func (c *Checkout) Entries() []Entry { return c.entries }

// Untouched reports whether a file's metadata shows it to be as git last saw it. That
// of a file which is no older than the index could hide a second write.
func (c *Checkout) Untouched(e *Entry, stat fs.FileInfo) bool {
	at := stat.ModTime()
	return at.Before(c.written) && uint32(stat.Size()) == e.version.size &&
		uint32(at.Unix()) == e.version.seconds && uint32(at.Nanosecond()) == e.version.nanoseconds
}

// Holds reports whether the index has a text for this entry, with either kind of line end.
func (e *Entry) Holds(text []byte) bool {
	is := func(blob []byte) bool {
		h := sha256.New()
		if e.version.idLen == sha1.Size {
			h = sha1.New()
		}
		fmt.Fprintf(h, "blob %d\x00%s", len(blob), blob)
		return bytes.Equal(h.Sum(nil), e.version.id[:e.version.idLen])
	}
	return is(text) || is(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
}

// isCommitted reads the index's cache of trees. A commit or a checkout fills it, and staging
// a change voids its first entry, the root's.
func isCommitted(trees []byte) bool { return len(trees) > 1 && trees[1] != '-' }
