package pak

import (
	"os"

	"golang.org/x/sys/unix"
)

// prefetch asks for a run of the mapping in one read, and waits for it in a system
// call. Left to page faults, Linux would read megabytes around each, and Go would give
// the processor to no other goroutine meanwhile. Without the advice it is only slower.
func prefetch(mapped []byte, offset, size int) {
	run := mapped[offset&^(os.Getpagesize()-1) : offset+size]
	_ = unix.Madvise(run, unix.MADV_WILLNEED)
	_ = unix.Madvise(run, unix.MADV_POPULATE_READ)
}
