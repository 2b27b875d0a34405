package tool

import (
	"cmp"
	"context"
	"errors"

	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// Run answers the request from a view. When a target does not resolve, the error
// lists the candidates, and a request for JSON also gets them as its reply.
func (r *Request) Run(ctx context.Context, v *query.View) (text string, err error) {
	defer func() {
		if failure := v.Finish(); failure != nil {
			text, err = "", failure
		}
	}()
	if r.each != nil {
		return r.answerEach(ctx, v)
	}
	text, err = r.answer(ctx, v)
	if listed := r.asList(err); listed != nil {
		return listed.answerEach(ctx, v)
	}
	return text, err
}

func (r *Request) answer(ctx context.Context, all *query.View) (text string, err error) {
	v := all
	if !r.tool.Across {
		v = all.Alone()
	}
	call := &Call{View: v, Context: ctx, Page: r.page, Access: r.Access}
	reply, err := r.tool.Handler.run(call, r.args)
	if target, rows := v.Unindexed(err); rows != nil {
		reply, err = unindexed(target, rows), nil
	}
	if v != all {
		err = elsewhere(all, r.tool.Name, err)
	}
	if target, ok := errors.AsType[*query.TargetError](err); ok {
		about := render.Reply{Notes: candidateNotes(v, target.Candidates)}
		r.tool.admitUnjoined(v, &about)
		message, first, text, err := render.Candidates(v, target, r.page, about.Notes...)
		return text, cmp.Or(err, r.wrongTarget(&query.TargetError{Kind: target.Kind, Problem: message}, target.Typed, first))
	}
	if err != nil {
		return "", err
	}
	r.tool.admitUnjoined(v, reply)
	reply.Notes = append(interimNote(v), reply.Notes...) // first, since a small budget cuts the last
	reply.Notes = append(reply.Notes, acrossNotes(v, reply)...)
	if v != all {
		reply.Notes = append(reply.Notes, aloneNote)
	}
	text, err = render.Render(v, reply, call.Page)
	return text, cmp.Or(err, reply.Failure)
}

// unindexed is any tool's answer for a target that exists only in new text.
func unindexed(target string, rows []query.Row) *render.Reply {
	if rows[0].IsUse() {
		return render.List("new text that names "+target, render.Uses, rows, reindexNote(target))
	}
	return render.List("", render.Source, rows, reindexNote(target))
}

func reindexNote(target string) string {
	return target + " is not in the graph yet; reindex with `cg index`"
}
