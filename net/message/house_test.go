package message

import (
	"encoding/hex"
	"strings"
	"testing"

	"acdream/content/rules"

	"github.com/google/go-cmp/cmp"
)

// The bytes follow ACE's writers, field by field.
func TestWhatDecidesWhoPassesHasACEsLayout(t *testing.T) {
	const event = "b0f70000 01000050 07000000 48020000 03 01000272 "
	for bytes, want := range map[string]Message{
		event + "02000010 00000000 05000050 0100 0003 02000050 01000000": &UpdateGuests{3, 0x72020001, GuestList{false, 0x50000005, []Guest{{0x50000002, true}}}},
		event + "01000000 0000 0003":                                     &UpdateGuests{3, 0x72020001, GuestList{Open: true}},
		"ce020000 03 02000050 86000000 04000000":                         &UpdateObjectInt{3, 0x50000002, rules.Int{Key: rules.IntKillerStatus, Value: 4}},
		"da020000 03 01000272 20000000 02000050":                         &UpdateObjectLink{3, 0x72020001, LinkHouseOwner, 0x50000002},
	} {
		data, err := hex.DecodeString(strings.ReplaceAll(bytes, " ", ""))
		if err != nil {
			t.Fatal(err)
		}
		got, err := decode(data, false)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", bytes, err, diff)
		}
	}
}
