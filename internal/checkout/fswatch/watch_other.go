//go:build !linux

package fswatch

// A Watcher knows nothing here. These systems report changes some time after they
// happen, so a caller could miss the edit made just before it asks.
type Watcher struct{}

// Watch returns nil, so that the caller polls.
func Watch(string, []string) *Watcher { return nil }

// Quiet is never true.
func (*Watcher) Quiet() bool { return false }

// Lost is never true.
func (*Watcher) Lost() bool { return false }

// Close does nothing.
func (*Watcher) Close() {}
