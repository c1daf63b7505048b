package arguments

import (
	"unicode/utf16"

	"golang.org/x/sys/windows"
)

// erase leaves the program's name in the process's own block, which is where
// Windows reads the command line for Task Manager and WMI.
func erase(given []string) {
	line := &windows.RtlGetCurrentPeb().ProcessParameters.CommandLine
	units := line.Slice()
	clear(units)
	line.Length = uint16(2 * copy(units, utf16.Encode([]rune(windows.EscapeArg(given[0])))))
}
