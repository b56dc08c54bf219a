package tui

import (
	"runtime"
	"runtime/metrics"
)

// gcPercent makes collections rare. The heap is a few megabytes, and a collection in the middle of a key is most of that key's time.
const gcPercent = 1000

// collectEarly collects garbage once half the room for it is used. It is for when background
// work has ended, which is between keys, so that a key's own allocations seldom start a collection.
func (m *model) collectEarly() action {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/goal:bytes"}}
	metrics.Read(heap)
	live, used, goal := heap[0].Value.Uint64(), heap[1].Value.Uint64(), heap[2].Value.Uint64()
	if m.collecting || used < (live+goal)/2 {
		return nil
	}
	m.collecting = true
	return background(func() then {
		runtime.GC()
		return func(*window) action {
			m.collecting = false
			return nil
		}
	})
}
