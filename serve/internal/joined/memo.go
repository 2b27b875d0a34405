package joined

import "sync"

// maxRemembered bounds a memo, in items.
const maxRemembered = 200_000

// A memo keeps answers that took a read of each of many members, so that a server's
// look-ups do not slow down with their number. It starts afresh when it passes its bound.
type memo[K comparable, T any] struct {
	mu    sync.Mutex
	lists map[K][]T
	size  int
}

// get returns a list that the caller must not change.
func (m *memo[K, T]) get(key K) (list []T, known bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	list, known = m.lists[key]
	return list, known
}

func (m *memo[K, T]) put(key K, list []T) {
	const overhead = 2 // of a key, in items
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(list) > maxRemembered {
		return
	}
	if m.size += len(list) + overhead; m.lists == nil || m.size > maxRemembered {
		m.lists, m.size = map[K][]T{}, len(list)+overhead
	}
	m.lists[key] = list
}

// read is [memo.get], with a function for a list that is not known.
func (m *memo[K, T]) read(key K, read func() ([]T, error)) ([]T, error) {
	list, known := m.get(key)
	if known {
		return list, nil
	}
	list, err := read()
	if err == nil {
		m.put(key, list)
	}
	return list, err
}
