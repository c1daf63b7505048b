//go:build cgo && !linux

package window

// askForStrongGPU has nothing to do: Windows reads the program's exports, and macOS a window hint.
func askForStrongGPU() (undo func() error, err error) { return nil, nil }
