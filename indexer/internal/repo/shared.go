package repo

import "sync"

// Shared returns derive(t), which it calls only once for each name. What is
// worked out from the whole tree for each unit would otherwise cost units times
// files. Its users may run at once, and must not change it.
func Shared[T any](t *Tree, name string, derive func(*Tree) T) T {
	once, _ := t.shared.LoadOrStore(name, sync.OnceValue(func() T { return derive(t) }))
	return once.(func() T)()
}
