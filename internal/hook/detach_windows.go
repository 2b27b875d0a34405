package hook

// Detach does nothing on Windows.
func Detach() {}
