package cachedir

// Windows keeps both the cache and the temporary folder in the user's profile,
// where they are private and writable.

func checkWritable(string) error { return nil }

func checkPrivate(string) error { return nil }
