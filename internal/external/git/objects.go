package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// An Entry is a path in a commit.
type Entry struct {
	Path      string // from the [Dir], with "/"
	ID        string
	Submodule bool
}

// Files lists the regular files and the submodules that a commit has under d.
func (d Dir) Files(ctx context.Context, commit string) ([]Entry, error) {
	out, err := d.output(ctx, "ls-tree", "-r", "-z", "--end-of-options", commit)
	var entries []Entry
	for record := range strings.SplitSeq(out, "\x00") {
		about, path, _ := strings.Cut(record, "\t")
		if f := strings.Fields(about); len(f) == 3 && f[0] != "120000" { // mode, type, id
			entries = append(entries, Entry{path, f[2], f[1] == "commit"})
		}
	}
	return entries, err
}

// Objects passes the content of each object to visit, with its place in ids.
func (d Dir) Objects(ctx context.Context, ids []string, visit func(int, []byte)) error {
	if len(ids) == 0 {
		return nil
	}
	cmd := d.command(ctx, "cat-file", "--batch", "--buffer")
	cmd.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	if err = readBatch(bufio.NewReader(out), ids, visit); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // it was killed
		return errors.Join(err, ctx.Err())
	}
	return cmd.Wait()
}

func readBatch(r *bufio.Reader, ids []string, visit func(int, []byte)) error {
	for i, id := range ids {
		var kind string
		var size int
		header, _ := r.ReadString('\n')
		if _, err := fmt.Sscanf(header, id+" %s %d", &kind, &size); err != nil {
			return fmt.Errorf("this clone lacks the object %s", id)
		}
		content := make([]byte, size+1) // a line end follows it
		if _, err := io.ReadFull(r, content); err != nil {
			return fmt.Errorf("git cat-file: %w", err)
		}
		visit(i, content[:size])
	}
	return nil
}
