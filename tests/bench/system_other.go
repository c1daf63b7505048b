//go:build !linux

package main

import (
	"errors"
	"runtime"
	"time"
)

func evict([]string) error    { return errors.ErrUnsupported }
func residentBytes(int) int64 { return 0 }
func cpuTime() time.Duration  { return 0 }
func processorName() string   { return runtime.GOARCH }
