//go:build !cgo && !windows && !darwin

package audio

import "io"

// System fails in this build.
func System(io.Reader) (io.Closer, error) { return nil, ErrNoDevice }
