//go:build !unix

package pak

func prefetch([]byte, int, int) {}
