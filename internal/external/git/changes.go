package git

import (
	"context"
	"strconv"
	"strings"
)

// Changes returns, for up to limit commits from HEAD backward, the files under d
// that each changed. Merges are left out. It also reports whether the clone is shallow.
func (d Dir) Changes(ctx context.Context, limit int) (commits [][]string, shallow bool, err error) {
	list, err := d.output(ctx, "rev-list", "--no-merges", "--topo-order", "--max-count="+strconv.Itoa(limit), "HEAD", "--")
	if err != nil {
		return nil, false, err
	}
	isShallow, err := d.output(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return nil, false, err
	}
	out, err := d.filter(ctx, list+"\n", "diff-tree", "--stdin", "--always", "-r", "-z", "--name-only", "--no-renames", "--relative", "--no-ext-diff")
	if err != nil {
		return nil, false, err
	}
	ids := strings.Fields(list)
	for field := range strings.SplitSeq(strings.TrimSuffix(out, "\x00"), "\x00") {
		if len(commits) < len(ids) && field == ids[len(commits)] {
			commits = append(commits, nil)
		} else if len(commits) > 0 {
			commits[len(commits)-1] = append(commits[len(commits)-1], field)
		}
	}
	return commits, isShallow == "true", nil
}
