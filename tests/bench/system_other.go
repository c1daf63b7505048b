//go:build !linux

package main

import (
	"errors"
	"os/exec"
	"runtime"
	"time"
)

func evict([]string) error               { return errors.ErrUnsupported }
func residentBytes(int) int64            { return 0 }
func cpuTime() time.Duration             { return 0 }
func startOn(_ int, cmd *exec.Cmd) error { return cmd.Start() }
func processorName() string              { return runtime.GOARCH }
