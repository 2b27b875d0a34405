package mcp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
)

const (
	maxPending = 64 // calls under way before reading waits
	// patience is how long a stream whose input has ended waits for its next reply. The end
	// may mean that the client has gone, or only that it has no more to ask.
	patience = 800 * time.Millisecond
)

var errInputEnded = errors.New("standard input ended before the call did; keep it open until the reply arrives")

// A stream is one client's connection.
type stream struct {
	*Handler
	done     <-chan struct{} // closed when nothing more is written
	slots    chan struct{}
	pending  sync.WaitGroup
	answered chan struct{} // is signalled, without waiting, that a call has ended
	cancels  sync.Map      // of context.CancelFunc, by the request's id as written

	replies chan *response
}

// ServeStdio answers the messages on in, one to a line. It returns once in has
// ended and every call is answered or given up on, or when ctx ends or out fails.
func (h *Handler) ServeStdio(parent context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	calls, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	s := &stream{Handler: h, done: ctx.Done(), slots: make(chan struct{}, maxPending), answered: make(chan struct{}, 1), replies: make(chan *response)}
	// Neither a read nor a write can be interrupted, so each has a goroutine that may be left behind.
	lines, written := make(chan []byte), make(chan struct{})
	var readErr error
	go func() {
		defer close(lines)
		readErr = readLines(ctx, in, lines)
	}()
	go func() {
		defer close(written)
		encoder := newEncoder(out)
		for r := range s.replies {
			if err := encoder.Encode(r); err != nil {
				stop(err)
				return
			}
		}
	}()
	var err error
	for more := true; more; {
		var line []byte
		select {
		case line, more = <-lines:
			s.receive(calls, line)
			if !more {
				err = readErr
			}
		case <-ctx.Done():
			more = false
		}
	}
	s.drain(func() { giveUp(errInputEnded) })
	close(s.replies)
	select {
	case <-written:
	case <-ctx.Done():
	}
	return errors.Join(err, context.Cause(ctx))
}

// drain waits for the calls under way, and gives up on them once none has ended for a while.
func (s *stream) drain(giveUp func()) {
	all := make(chan struct{})
	go func() { s.pending.Wait(); close(all) }()
	for {
		select {
		case <-all:
			return
		case <-s.answered:
		case <-time.After(patience):
			giveUp()
		}
	}
}

// readLines sends no more of a line than shows that it is too long.
func readLines(ctx context.Context, in io.Reader, lines chan<- []byte) error {
	r := bufio.NewReader(in)
	var line []byte
	for {
		part, err := r.ReadSlice('\n')
		if len(line) <= maxMessage {
			line = append(line, part...)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		select {
		case lines <- line:
			line = nil
		case <-ctx.Done():
			return nil
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (s *stream) receive(ctx context.Context, line []byte) {
	if len(line) > maxMessage {
		s.send(tooLong())
		return
	}
	line = trim(line)
	if len(line) == 0 {
		return
	}
	switch m, refusal := decode(line); {
	case refusal != nil:
		s.send(refusal)
	case m.Method == "notifications/cancelled":
		s.cancel(m.Params)
	case m.Method == mcp.MethodToolsCall:
		s.start(ctx, m)
	default:
		s.send(s.respond(ctx, m))
	}
}

// start runs a call aside, so that a slow one delays no ping and can be cancelled.
func (s *stream) start(ctx context.Context, m *message) {
	s.slots <- struct{}{}
	ctx, cancel := context.WithCancel(ctx)
	s.cancels.Store(string(m.ID), cancel)
	s.pending.Go(func() {
		defer func() { cancel(); <-s.slots }()
		r := s.respond(ctx, m)
		s.cancels.Delete(string(m.ID))
		select {
		case s.answered <- struct{}{}:
		default:
		}
		if cause := context.Cause(ctx); cause == nil {
			s.send(r)
		} else if errors.Is(cause, errInputEnded) && r != nil {
			s.send(failure(m.ID, mcp.INTERNAL_ERROR, "%v", cause))
		}
	})
}

func (s *stream) cancel(params json.RawMessage) {
	var p struct {
		RequestID json.RawMessage `json:"requestId"`
	}
	if json.Unmarshal(params, &p) != nil {
		return
	}
	if cancel, ok := s.cancels.Load(string(p.RequestID)); ok {
		cancel.(context.CancelFunc)()
	}
}

func (s *stream) send(r *response) {
	if r == nil {
		return
	}
	select {
	case s.replies <- r:
	case <-s.done:
	}
}
