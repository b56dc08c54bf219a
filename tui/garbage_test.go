package tui

import (
	"runtime"
	"runtime/debug"
	"testing"
)

var garbage []byte

func TestGarbageIsCollectedEarlyOnceHalfItsRoomIsUsed(t *testing.T) {
	u := launch(t)
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, step := range []struct {
		tenths uint64
		want   uint32
	}{{2, 0}, {4, 1}} {
		garbage = make([]byte, (before.NextGC-before.HeapAlloc)*step.tenths/10)
		garbage = nil
		u.send(always(nil))
		runtime.ReadMemStats(&after)
		if got := after.NumForcedGC - before.NumForcedGC; got != step.want {
			t.Errorf("%d collections after %d more tenths of the room, want %d", got, step.tenths, step.want)
		}
	}
}
