// Package arguments takes the program's arguments out of the process list.
package arguments

import (
	"os"
	"strings"
)

// Hide erases the arguments where other programs, such as ps, read them. os.Args keeps
// them. Call it first in main, before anything else holds one of those strings.
func Hide() {
	given := os.Args
	os.Args = make([]string, len(given))
	for i, arg := range given {
		os.Args[i] = strings.Clone(arg)
	}
	erase(given)
}
