//go:build unix && !linux

package pak

import (
	"os"

	"golang.org/x/sys/unix"
)

// prefetch asks for a run of the mapping in one read. Left to page faults, the
// system would read megabytes around each. Without the advice it is only slower.
func prefetch(mapped []byte, offset, size int) {
	_ = unix.Madvise(mapped[offset&^(os.Getpagesize()-1):offset+size], unix.MADV_WILLNEED)
}
