//go:build cgo

package window

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// The variables by which Mesa and NVIDIA's driver draw on a laptop's second GPU.
var (
	mesaOffload   = map[string]string{"DRI_PRIME": "1"}
	nvidiaOffload = map[string]string{"__NV_PRIME_RENDER_OFFLOAD": "1", "__GLX_VENDOR_LIBRARY_NAME": "nvidia"}
)

// askForStrongGPU must come before the first window. undo is nil if nothing was asked.
func askForStrongGPU() (undo func() error, err error) {
	variables := offloadVariables(os.DirFS("/sys/class"))
	if variables == nil {
		return nil, nil
	}
	for name, value := range variables {
		err = errors.Join(err, os.Setenv(name, value))
	}
	return func() (err error) {
		for name := range variables {
			err = errors.Join(err, os.Unsetenv(name))
		}
		return err
	}, err
}

// offloadVariables returns nil unless this is a laptop that started on the weaker of
// two GPUs, and the player has not chosen one. class is /sys/class.
func offloadVariables(class fs.FS) map[string]string {
	for _, chosen := range []map[string]string{mesaOffload, nvidiaOffload} {
		for name := range chosen {
			if _, set := os.LookupEnv(name); set {
				return nil
			}
		}
	}
	// What cannot be read counts as absent, which leaves the system's choice alone.
	lines := func(dir, file string) []string {
		text, _ := fs.ReadFile(class, path.Join(dir, file))
		return strings.Fields(string(text))
	}
	supplies, _ := fs.Glob(class, "power_supply/*")
	laptop := slices.ContainsFunc(supplies, func(dir string) bool {
		// A mouse's battery has the scope Device.
		return slices.Contains(lines(dir, "type"), "Battery") && !slices.Contains(lines(dir, "scope"), "Device")
	})
	gpus, _ := fs.Glob(class, "drm/renderD*/device")
	if !laptop || len(gpus) != 2 {
		return nil
	}
	started := slices.IndexFunc(gpus, func(dir string) bool { return slices.Contains(lines(dir, "boot_vga"), "1") })
	if started < 0 {
		return nil
	}
	drivenBy := func(gpu int, drivers ...string) bool {
		return slices.ContainsFunc(drivers, func(name string) bool { return slices.Contains(lines(gpus[gpu], "uevent"), "DRIVER="+name) })
	}
	switch other := 1 - started; {
	case !drivenBy(started, "i915", "xe", "amdgpu"):
		return nil
	case drivenBy(other, "nvidia"):
		return nvidiaOffload
	case drivenBy(other, "amdgpu"):
		return mesaOffload
	}
	return nil
}
