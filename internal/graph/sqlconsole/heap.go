package sqlconsole

/*
// These are in the driver's copy of SQLite, which has no Go names for them. A
// pragma can lower the limit, but never raise it again.
long long sqlite3_memory_used(void);
long long sqlite3_soft_heap_limit64(long long);
long long sqlite3_hard_heap_limit64(long long);
*/
import "C"

import (
	"context"
	"errors"
	"sync"
	"time"
)

// maxHeap is how much memory a user's query may take. Only a test changes it.
var maxHeap C.longlong = 512 << 20

const errHeap QueryError = "refused: the query needs more than 512 MB of memory; narrow it"

// bounding admits one user's query at a time, since SQLite counts memory only for the whole process.
var bounding = make(chan struct{}, 1)

// boundHeap runs a query under a context that ends with [errHeap] once SQLite's
// heap has grown by maxHeap. That stops this query, and no other work.
//
// Compiling cannot be interrupted, so meanwhile SQLite's own limit stands at
// twice as much. An allocation past that fails on whichever connection makes it.
func boundHeap(ctx context.Context, query func(context.Context) error) error {
	select {
	case bounding <- struct{}{}:
		defer func() { <-bounding }()
	case <-ctx.Done():
		return ctx.Err()
	}
	used := C.sqlite3_memory_used()
	soft, hard := C.sqlite3_soft_heap_limit64(-1), C.sqlite3_hard_heap_limit64(-1)
	if hard == 0 { // else the program has chosen one
		C.sqlite3_hard_heap_limit64(used + 2*maxHeap)
		defer C.sqlite3_soft_heap_limit64(soft)
		defer C.sqlite3_hard_heap_limit64(0)
	}

	var watching sync.WaitGroup
	ctx, stop := context.WithCancelCause(ctx)
	defer watching.Wait()
	defer stop(nil)
	watching.Go(func() {
		for tick := time.Tick(2 * time.Millisecond); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-tick:
				if C.sqlite3_memory_used() > used+maxHeap {
					stop(errHeap)
				}
			}
		}
	})
	err := query(ctx)
	if err != nil && errors.Is(context.Cause(ctx), errHeap) {
		return errHeap
	}
	return err
}
