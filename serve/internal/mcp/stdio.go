package mcp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
)

const maxPending = 64 // calls under way before reading waits

// A stream is one client's connection.
type stream struct {
	*Handler
	stop    context.CancelCauseFunc
	slots   chan struct{}
	pending sync.WaitGroup
	cancels sync.Map // of context.CancelFunc, by the request's id as written

	writing sync.Mutex
	out     *json.Encoder
}

// ServeStdio answers the messages on in, one to a line. It returns once in has
// ended and every call is answered, or when ctx ends or out fails.
func (h *Handler) ServeStdio(parent context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	s := &stream{Handler: h, stop: stop, slots: make(chan struct{}, maxPending), out: newEncoder(out)}
	// A read cannot be interrupted, so it has a goroutine that may be left behind.
	lines := make(chan []byte)
	var readErr error
	go func() {
		defer close(lines)
		readErr = readLines(ctx, in, lines)
	}()
	for {
		select {
		case line, more := <-lines:
			if more {
				s.receive(ctx, line)
				continue
			}
			s.pending.Wait()
			return errors.Join(readErr, context.Cause(ctx))
		case <-ctx.Done():
			s.pending.Wait()
			return context.Cause(ctx)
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
	if line = trim(line); len(line) == 0 {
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
		if ctx.Err() == nil {
			s.send(r)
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
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.out.Encode(r); err != nil {
		s.stop(err)
	}
}
