package main

import (
	"errors"
	"os"
	"reflect"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
)

// collect takes two cycles, after which pools are empty and the heap profile is up to date.
func collect() {
	runtime.GC()
	runtime.GC()
}

// records reads a whole profile, which may grow meanwhile.
func records[R any](read func([]R) (int, bool)) []R {
	for all := []R(nil); ; {
		n, ok := read(all)
		if ok {
			return all[:n]
		}
		all = make([]R, n+64)
	}
}

// calls returns the functions of a stack, innermost first.
func calls(stack []uintptr) (names []string) {
	for frames, more := runtime.CallersFrames(stack), len(stack) > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		names = append(names, frame.Function)
	}
	return names
}

func nameOf[F any](function F) string {
	return runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
}

// waitsIn counts the events under a function in the block and mutex profiles. It
// leaves out the runtime's own locks, which any goroutine meets in the scheduler.
func waitsIn[F any](function F) (events int64) {
	for _, r := range append(records(runtime.BlockProfile), records(runtime.MutexProfile)...) {
		if names := calls(r.Stack()); slices.Contains(names, nameOf(function)) && !strings.HasPrefix(names[0], "runtime.unlock") {
			events += r.Count
		}
	}
	return events
}

// allocationsIn counts the objects that the heap profile has seen made under a function.
func allocationsIn[F any](function F) (objects int64) {
	collect()
	for _, r := range records(func(all []runtime.MemProfileRecord) (int, bool) { return runtime.MemProfile(all, true) }) {
		if slices.Contains(calls(r.Stack()), nameOf(function)) {
			objects += r.AllocObjects
		}
	}
	return objects
}

// writeAllocations does nothing without a path.
func writeAllocations(path string) error {
	if path == "" {
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	collect()
	return errors.Join(pprof.Lookup("allocs").WriteTo(file, 0), file.Close())
}
