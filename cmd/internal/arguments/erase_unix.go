//go:build unix

package arguments

import "unsafe"

// erase relies on os.Args lying in the memory that the system gave the process,
// which is where it reads them for the process list.
func erase(given []string) {
	for _, arg := range given[1:] {
		clear(unsafe.Slice(unsafe.StringData(arg), len(arg)))
	}
}
