package embedding

// Tokens returns the ids that the model is given for a text.
func (m *Model) Tokens(text string) []int64 {
	ids, _ := m.words.encode(textTokens, text)
	return ids
}
