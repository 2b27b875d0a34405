package provision

import (
	"context"
	"encoding/json"
	"strings"
	"time"
)

// imageLife spares the images of another version of cg that was set up lately.
const imageLife = 30 * 24 * time.Hour

// RemoveOldImages removes the images that cg built from other pins more than a
// month ago, and returns their tags. Without an engine outside root it does
// nothing, and the engine keeps an image that a container uses.
func RemoveOldImages(ctx context.Context, root string) []string {
	removed := []string{}
	engine, err := FindEngine(ctx, root)
	if err != nil {
		return removed
	}
	tags, _ := engine.Command("images", "--format", "{{.Repository}}:{{.Tag}}").Output(ctx)
	for _, name := range Names() {
		current, err := NewImage(engine, name)
		if err != nil {
			continue
		}
		for tag := range strings.FieldsSeq(tags) {
			pins, ours := strings.CutPrefix(tag, strings.TrimSuffix(current.Tag, current.Pins))
			if ours && pins != current.Pins && len(pins) == len(current.Pins) && engine.isOld(ctx, tag) &&
				engine.Command("rmi", tag).Run(ctx) == nil {
				removed = append(removed, tag)
			}
		}
	}
	return removed
}

func (e *Engine) isOld(ctx context.Context, tag string) bool {
	var created time.Time
	out, err := e.Command("image", "inspect", "--format", "{{json .Created}}", tag).Output(ctx)
	return err == nil && json.Unmarshal([]byte(out), &created) == nil && time.Since(created) > imageLife
}
