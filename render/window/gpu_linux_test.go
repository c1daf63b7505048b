//go:build cgo

package window

import (
	"maps"
	"os"
	"testing"
	"testing/fstest"
)

func TestOnlyALaptopOnItsWeakGPUAsksForTheOther(t *testing.T) {
	for _, variables := range []map[string]string{mesaOffload, nvidiaOffload} {
		for name := range variables {
			t.Setenv(name, "")
			if err := os.Unsetenv(name); err != nil {
				t.Fatal(err)
			}
		}
	}
	machine := func(battery, started, other string) fstest.MapFS {
		class := fstest.MapFS{
			"power_supply/BAT0/type":         {Data: []byte("Battery\n")},
			"power_supply/BAT0/scope":        {Data: []byte(battery + "\n")},
			"drm/renderD129/device/boot_vga": {Data: []byte("1\n")},
			"drm/renderD129/device/uevent":   {Data: []byte("DRIVER=" + started + "\nPCI_CLASS=30000\n")},
		}
		if other != "" {
			class["drm/renderD128/device/uevent"] = &fstest.MapFile{Data: []byte("DRIVER=" + other + "\nPCI_CLASS=30200\n")}
		}
		return class
	}
	for _, c := range []struct {
		battery, started, other string
		want                    map[string]string
	}{
		{"System", "i915", "nvidia", nvidiaOffload},
		{"System", "amdgpu", "nvidia", nvidiaOffload},
		{"System", "i915", "amdgpu", mesaOffload},
		{"System", "nvidia", "amdgpu", nil},
		{"System", "i915", "nouveau", nil},
		{"System", "i915", "", nil},
		{"Device", "amdgpu", "amdgpu", nil},
	} {
		if got := offloadVariables(machine(c.battery, c.started, c.other)); !maps.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	t.Setenv("DRI_PRIME", "0")
	if got := offloadVariables(machine("System", "i915", "nvidia")); got != nil {
		t.Errorf("the player's choice gives way to %v", got)
	}
}
