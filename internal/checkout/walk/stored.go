package walk

import "example.com/codegraph/internal/text"

// Stored returns what [Walker.Read] would give as Text for a file's bytes, such
// as those in a commit. It may change data.
func Stored(path string, data []byte) []byte {
	clean, isText := text.Decode(data)
	if !isText || isOwnText(clean) || isSecretText(path, clean) {
		return nil
	}
	maskKeys(clean)
	maskTokens(clean)
	return clean
}
