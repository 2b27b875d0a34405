package query

import "context"

// stopped is the panic that unwinds a call whose context has ended.
type stopped struct{}

// Until runs work, which uses the view. Once ctx has ended, work is stopped at its next
// use of the graph and Until returns the context's error, so no loop needs a check of its own.
func (v *View) Until(ctx context.Context, work func() error) (err error) {
	v.ctx = ctx
	finished := false
	defer func() {
		v.ctx = nil
		if finished {
			return
		}
		*v = *NewView(v.DB, v.Digest, v.Root) // what it keeps may be half made
		if fault := recover(); fault == (stopped{}) {
			err = ctx.Err()
		} else if fault != nil {
			panic(fault)
		}
	}()
	err, finished = work(), true
	return err
}

func (v *View) stopIfEnded() {
	if v.ctx != nil && v.ctx.Err() != nil {
		panic(stopped{})
	}
}
