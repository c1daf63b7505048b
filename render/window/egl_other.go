//go:build cgo && !linux

package window

// openEGL gives neither a context nor an error: only Linux draws with no display.
func openEGL() (*Offscreen, error) { return nil, nil }
