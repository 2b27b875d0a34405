package graph

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
)

// ExternalPrefix starts the path, and so the id, of a dependency's symbol.
const ExternalPrefix = "ext:"

// RepositoryPrefix returns what a reader puts before the paths of another repository than the local one.
func RepositoryPrefix(name string) string { return "@" + name + "/" }

// ID returns the symbol's public name: "store/db.go::DB.Save", "b.go::init~2",
// "ext:io::Copy", or the path alone for a file.
func (s *Symbol) ID() string {
	switch {
	case s.Qualified == "":
		return s.Path
	case s.Namesake > 0:
		return s.Path + "::" + s.Qualified + "~" + strconv.Itoa(s.Namesake)
	}
	return s.Path + "::" + s.Qualified
}

// External reports whether the symbol belongs to a dependency.
func (s *Symbol) External() bool { return s.File == 0 }

// HashText returns the first eight bytes of the text's SHA-256, big-endian.
func HashText(text []byte) uint64 {
	sum := sha256.Sum256(text)
	return binary.BigEndian.Uint64(sum[:])
}
