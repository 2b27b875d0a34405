package build

import "testing"

func TestHeadroom(t *testing.T) {
	for live, want := range map[uint64]int{0: 1600, 64 << 20: 100, 256 << 20: 25, 4 << 30: 20} {
		if got := headroomPercent(live); got != want {
			t.Errorf("with %d bytes live the headroom is %d%%, want %d%%", live, got, want)
		}
	}
}
