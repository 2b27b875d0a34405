package githook

// Detach does nothing on Windows.
func Detach() {}
