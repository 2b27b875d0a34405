package artifact

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"testing"
)

func TestALaterFormatOpensUnlessItSaysOtherwise(t *testing.T) {
	useCache(t)
	path := packed(t, "later")
	want, data := must(Verify(t.Context(), path)), must(os.ReadFile(path))
	const more = "further fields"
	le := binary.LittleEndian
	le.PutUint32(data[4:], uint32(headerLen-8+len(more)))
	le.PutUint32(data[16:], 99)
	le.PutUint32(data[64:], crc32.ChecksumIEEE(data[:64]))
	check(os.WriteFile(path, slices.Insert(data, headerLen, []byte(more)...), 0o644))
	if _, got, err := Unpack(t.Context(), path); err != nil || got.Digest != want.Digest || got.Version != 99 {
		t.Errorf("got %+v, %v", got, err)
	}
}
