//go:build !linux

package worktree

// Other systems report changes some time after they happen, so a call could miss
// the edit made just before it. There every call polls.
type watcher struct{}

func watch(string, []string) *watcher { return nil }
func (*watcher) quiet() bool          { return false }
func (*watcher) lost() bool           { return false }
func (*watcher) close()               {}
