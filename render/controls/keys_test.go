package controls

import (
	"slices"
	"testing"

	"acdream/actors/command"
)

func TestEveryDefaultKeyIsRealAndHasOneCommand(t *testing.T) {
	keys := RetailKeys()
	for row := range command.Keyed() {
		for _, name := range row.Keys {
			if !slices.Contains(keys.Names(row.Verb()), string(name)) {
				t.Errorf("%s does not have the key %s", row.Verb(), name)
			}
		}
	}
}
