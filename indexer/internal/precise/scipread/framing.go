package scipread

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protowire"
)

// checkFraming makes sure that the file is a series of whole messages. The
// bindings allocate whatever length a message claims, which garbage makes huge.
func checkFraming(file io.ReaderAt, size int64) error {
	var head [2 * binary.MaxVarintLen64]byte
	for at := int64(0); at < size; {
		n, err := file.ReadAt(head[:], at)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		_, wire, tagSize := protowire.ConsumeTag(head[:n])
		if tagSize < 0 || wire != protowire.BytesType {
			return fmt.Errorf("no message starts at byte %d", at)
		}
		length, lengthSize := protowire.ConsumeVarint(head[tagSize:n])
		if lengthSize < 0 || length > uint64(size-at)-uint64(tagSize+lengthSize) {
			return fmt.Errorf("the message at byte %d is cut short", at)
		}
		at += int64(tagSize+lengthSize) + int64(length)
	}
	return nil
}
