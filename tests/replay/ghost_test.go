package replay_test

import (
	"os"
	"slices"
	"testing"

	"acdream/actors/view"
	"acdream/tests/worlds"
)

func TestADeleteThatComesBeforeItsCreateLeavesNoGhost(t *testing.T) {
	capture, err := os.ReadFile("testdata/delete_before_create.pcap") // made up, in the shape of ACE's traffic
	if err != nil {
		t.Fatal(err)
	}
	last, _ := imported(t, worlds.Conformance(t), capture)
	has := func(name string) bool {
		return slices.ContainsFunc(last.Objects, func(o view.Object) bool { return o.Name == name })
	}
	if !has("Barrel") || has("Corpse") {
		t.Errorf("the client has %+v", last.Objects)
	}
}
