// Package record keeps a value in a file of the cache, for a later process. A file
// holds the value in gob, and then the CRC-32 of that. A record only ever saves time,
// so one that cannot be written, or that is damaged, is as good as none.
package record

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"os"
	"path/filepath"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/disk/safefile"
)

// Load fills value from the file at path, and reports whether that was sound.
func Load(path string, value any) bool {
	data, _ := os.ReadFile(path)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return false
	}
	cachedir.Touch(path)
	return gob.NewDecoder(bytes.NewReader(data[:end])).Decode(value) == nil
}

// Save replaces the file at path. It does not sync: the checksum shows what a power cut tears.
func Save(path string, value any) {
	var body bytes.Buffer
	if gob.NewEncoder(&body).Encode(value) != nil {
		return
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	_ = safefile.Write(path, 0o600, binary.LittleEndian.AppendUint32(body.Bytes(), crc32.ChecksumIEEE(body.Bytes())))
}
