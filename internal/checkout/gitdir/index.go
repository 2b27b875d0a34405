package gitdir

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// An Entry is a path in git's index.
type Entry struct {
	Path   string // from the top, with "/"
	Kind   Kind
	Sparse bool   // git does not expect it on the disk
	Tree   string // the id of a [Folder]

	key     string
	version version
}

// A Kind is the type in an entry's mode.
type Kind uint8

// The kinds.
const (
	Folder    Kind = 0o04 // in a sparse index it stands for all that it holds; its path ends in "/"
	File      Kind = 0o10
	Link      Kind = 0o12
	Submodule Kind = 0o16
)

// readIndex returns the entries of the index in a git folder, in no order. A
// conflict has one for each side.
func readIndex(gitDir string, hashLen int) (_ []Entry, staged bool, _ error) {
	name := filepath.Join(gitDir, "index")
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) { // nothing was ever added
		return nil, false, nil
	}
	data, _ := read(name, 1<<30)
	entries, extensions, ok := parseIndex(data, hashLen)
	link := extensions["link"]
	if ok && len(link) >= hashLen && len(bytes.Trim(link[:hashLen], "\x00")) > 0 {
		data, _ = read(filepath.Join(gitDir, "sharedindex."+hex.EncodeToString(link[:hashLen])), 1<<30)
		var shared []Entry
		shared, _, ok = parseIndex(data, hashLen)
		if ok {
			entries, ok = joinSplit(shared, entries, link[hashLen:])
		}
	}
	if !ok {
		return nil, false, fmt.Errorf("%s is damaged or cannot be read", name)
	}
	return entries, !isCommitted(extensions["TREE"]), nil
}

// parseIndex reads versions 2 to 4 of gitformat-index(5). The extension "link"
// marks a split index.
func parseIndex(index []byte, hashLen int) (entries []Entry, extensions map[string][]byte, ok bool) {
	const modeAt, statLen, extendedFlag, lengthMask, skipWorktree = 24, 40, 0x4000, 0xFFF, 0x4000
	if len(index) < 12 || string(index[:4]) != "DIRC" {
		return nil, nil, false
	}
	be := binary.BigEndian
	version, count, rest := be.Uint32(index[4:]), be.Uint32(index[8:]), index[12:]
	if version < 2 || version > 4 || int64(count) > int64(len(rest)/statLen) {
		return nil, nil, false
	}
	entries = make([]Entry, count)
	var path []byte
	for i := range entries {
		at := statLen + hashLen + 2
		if len(rest) < at+3 {
			return nil, nil, false
		}
		e, flags := &entries[i], be.Uint16(rest[at-2:])
		if flags&extendedFlag != 0 {
			e.Sparse = be.Uint16(rest[at:])&skipWorktree != 0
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
			return nil, nil, false
		}
		path = append(path[:len(path)-drop], name...)
		size := at + len(name) + 1
		if version != 4 {
			size = (size + 7) &^ 7
		}
		if size > len(rest) || min(len(path), lengthMask) != int(flags&lengthMask) {
			return nil, nil, false
		}
		e.Path, e.Kind = string(path), Kind(be.Uint32(rest[modeAt:])>>12)
		if e.Kind == Folder {
			e.Tree = hex.EncodeToString(rest[statLen : statLen+hashLen])
		}
		e.version, rest = versionOf(rest, hashLen), rest[size:]
	}
	extensions = map[string][]byte{}
	for len(rest) >= 8+hashLen { // extensions, and then the checksum
		size := int64(be.Uint32(rest[4:]))
		if size > int64(len(rest)-8) {
			return nil, nil, false
		}
		extensions[string(rest[:4])] = rest[8 : 8+size]
		rest = rest[8+size:]
	}
	return entries, extensions, len(rest) == hashLen
}

// joinSplit applies a split index to the shared one. Two bitmaps say which shared
// entries are deleted, and which the first of its own replace; those have no path.
func joinSplit(shared, own []Entry, bitmaps []byte) ([]Entry, bool) {
	if len(bitmaps) == 0 {
		return append(shared, own...), true
	}
	deleted, bitmaps, okDeleted := readBitmap(bitmaps, len(shared))
	replaced, _, okReplaced := readBitmap(bitmaps, len(shared))
	if !okDeleted || !okReplaced || len(replaced) > len(own) {
		return nil, false
	}
	for i, at := range replaced {
		own[i].Path = shared[at].Path
		shared[at] = own[i]
	}
	for _, at := range deleted {
		shared[at].Path = ""
	}
	return append(slices.DeleteFunc(shared, func(e Entry) bool { return e.Path == "" }), own[len(replaced):]...), true
}

// readBitmap returns the set bits, all below limit, of the EWAH bitmap that data
// starts with; see git's technical/bitmap-format.
func readBitmap(data []byte, limit int) (set []int, rest []byte, ok bool) {
	be := binary.BigEndian
	if len(data) < 12 || int64(be.Uint32(data[4:])) > int64(len(data)-12)/8 {
		return nil, nil, false
	}
	end := 8 + 8*int(be.Uint32(data[4:]))
	var next, literals uint64
	for word := range slices.Chunk(data[8:end], 8) {
		w := be.Uint64(word)
		length, isSet := uint64(64), func(bit uint64) bool { return w>>bit&1 == 1 }
		if literals > 0 {
			literals--
		} else { // a run of equal bits, and the number of plain words after it
			length, literals, isSet = 64*(w>>1&0xFFFFFFFF), w>>33, func(uint64) bool { return w&1 == 1 }
		}
		if next+length > uint64(limit)+64 {
			return nil, nil, false
		}
		for bit := range length {
			if isSet(bit) {
				set = append(set, int(next+bit))
			}
		}
		next += length
	}
	return set, data[end+4:], len(set) == 0 || set[len(set)-1] < limit
}
