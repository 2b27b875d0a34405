package gitdir

import (
	"bytes"
	"encoding/binary"
	"path/filepath"
	"slices"
	"strings"
)

// Tracked returns the files under dir that git's index lists, relative to dir.
// It serves hints only, and gives nothing for an index that it cannot read.
func Tracked(dir string) []string {
	top, ok := Top(dir)
	if !ok {
		return nil
	}
	index, _ := read(filepath.Join(of(top), "index"), 1<<30)
	prefix := strings.TrimPrefix(filepath.ToSlash(dir[len(top):])+"/", "/")
	for _, hashLen := range []int{20, 32} { // SHA-1 or SHA-256; the index does not say
		var files []string
		if eachPath(index, hashLen, func(path []byte) {
			if rest, ok := bytes.CutPrefix(path, []byte(prefix)); ok {
				files = append(files, string(rest))
			}
		}) {
			return slices.Compact(files) // a conflict has an entry for each side
		}
	}
	return nil
}

// eachPath reads versions 2 to 4 of gitformat-index(5), and reports whether the
// index was well formed.
func eachPath(index []byte, hashLen int, visit func([]byte)) bool {
	const statLen, extendedFlag, lengthMask = 40, 0x4000, 0xFFF
	if len(index) < 12 || string(index[:4]) != "DIRC" {
		return false
	}
	version, rest := binary.BigEndian.Uint32(index[4:]), index[12:]
	var path []byte
	for range binary.BigEndian.Uint32(index[8:]) {
		at := statLen + hashLen + 2
		if len(rest) < at+3 {
			return false
		}
		flags := binary.BigEndian.Uint16(rest[at-2:])
		if flags&extendedFlag != 0 {
			at += 2
		}
		drop := len(path)
		if version == 4 { // a path is stored as a change to the one before
			for drop = int(rest[at] & 0x7F); rest[at] >= 0x80 && at+1 < len(rest) && drop <= len(path); at++ {
				drop = (drop+1)<<7 | int(rest[at+1]&0x7F)
			}
			at++
		}
		name, _, ended := bytes.Cut(rest[at:], []byte{0})
		if !ended || drop > len(path) {
			return false
		}
		path = append(path[:len(path)-drop], name...)
		size := at + len(name) + 1
		if version != 4 {
			size = (size + 7) &^ 7
		}
		if size > len(rest) || min(len(path), lengthMask) != int(flags&lengthMask) {
			return false
		}
		visit(path)
		rest = rest[size:]
	}
	return true
}
