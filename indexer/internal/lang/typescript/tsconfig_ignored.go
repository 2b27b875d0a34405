package typescript

import (
	"io/fs"

	"example.com/codegraph/internal/text"
	"example.com/codegraph/internal/text/limit"
)

// ignoredConfig returns the text of a base configuration that lies on the disk but not in the
// tree, as those do that frameworks generate, or nil. The text is not stored.
func (m *Modules) ignoredConfig(file string) []byte {
	const largest = 1 << 20
	disk := m.tree.Disk()
	info, err := fs.Stat(disk, file)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	data, err := fs.ReadFile(disk, file)
	if err != nil {
		return nil
	}
	clean, isText := text.Decode(data)
	if !isText || limit.Data(file, clean) != nil {
		return nil
	}
	return clean
}
