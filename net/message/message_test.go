package message

import (
	"encoding/hex"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"acdream/content/appearance"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/rules"
)

func encode(t testing.TB, m Message) []byte {
	t.Helper()
	_, data, err := new(Encoder).Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// fill gives every field of v a value that is not zero, and that the wire can carry.
func fill(v reflect.Value, random *rand.Rand) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, random)
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			fill(v.Index(i), random)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random)
	case reflect.String:
		v.SetString("Café €" + strings.Repeat("x", random.IntN(4)))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Float32, reflect.Float64:
		v.SetFloat(float64(2 + random.IntN(100)))
	case reflect.Int32, reflect.Int64:
		v.SetInt(-int64(1 + random.IntN(100)))
	default:
		v.SetUint(uint64(1 + random.IntN(250)))
	}
	keepToOneVariant(v.Addr().Interface(), random)
}

func keepToOneVariant(v any, random *rand.Rand) {
	switch v := v.(type) {
	case *appearance.Desc:
		*v = appearance.Desc{
			Palette: 0x0400007E, Ranges: []record.PaletteRange{{Palette: 0x04018000, Offset: 1, Length: 2}},
			Textures: []record.TextureChange{{Part: 3, Old: 0x05000001, New: 0x05008000}}, Parts: []record.PartChange{{Part: 4, GfxObj: 0x01007FFF}},
		}
	case *Physics:
		v.Fields, v.Placement = 0, 0
	case *Weenie:
		v.Fields, v.MoreFields, v.Icon, v.Behaviour = 0, 0, 0x06001234, v.Behaviour|behaviourMoreFields
		v.IconOverlay, v.IconUnderlay = 0x06008001, 0x06000002
	case *Tree:
		v.Members[0].Patron = 0
	case *Verdict:
		*v = VerdictMade
	case *rules.Stats:
		slices.Sort(v.Spellbook)
	case *rules.VitalID:
		*v = rules.Stamina
	case *Motion:
		g := v.Goal
		kept := Motion{Type: []MotionType{0, 6, 7, 8, 9}[random.IntN(5)], Autonomous: true, Stance: v.Stance, LongJump: true}
		switch kept.Type {
		case MotionGeneral:
			kept = *v
			kept.Type, kept.Goal = MotionGeneral, Goal{}
		case MotionMoveToObject, MotionMoveToPosition:
			kept.Goal, kept.Goal.TargetHeading = g, 0
		default:
			kept.Goal = Goal{Target: g.Target, TargetHeading: g.TargetHeading, Flags: g.Flags, Speed: g.Speed, Heading: g.Heading}
		}
		if kept.Type == MotionMoveToPosition || kept.Type == MotionTurnToHeading {
			kept.Goal.Target, kept.Goal.TargetHeading = 0, 0
		}
		*v = kept
	}
}

func samples() (all []Message) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		for _, k := range kinds {
			m := k.create()
			fill(reflect.ValueOf(m).Elem(), random)
			all = append(all, m)
		}
	}
	return all
}

func TestEveryFieldOfEveryMessageSurvives(t *testing.T) {
	masks := cmp.Options{cmpopts.IgnoreFields(Physics{}, "Fields"), cmpopts.IgnoreFields(Weenie{}, "Fields", "MoreFields")}
	untouched := samples()
	for i, m := range samples() {
		got, err := decode(encode(t, m), FromClient(m))
		if diff := cmp.Diff(m, got, masks); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", Name(m), err, diff)
		}
		if !reflect.DeepEqual(m, untouched[i]) {
			t.Errorf("%s was changed by being encoded", Name(m))
		}
	}
}

func TestCutMessagesAreMalformed(t *testing.T) {
	for _, m := range samples()[:len(kinds)] {
		data := encode(t, m)
		optionalEnd := map[string]int{"Booted": len(data) - 4, "Banned": len(data) - 8, "CreateCharacter": 4, "ItemRefused": 4, "Buy": 4}[Name(m)]
		for n := range len(data) - max(3, optionalEnd) {
			if _, err := decode(data[:n], FromClient(m)); !errors.Is(err, ErrMalformed) || errors.Is(err, ErrUnknown) {
				t.Fatalf("%s cut to %d of %d bytes: %v", Name(m), n, len(data), err)
			}
		}
	}
}

func TestErrorsSayWhatAndWhere(t *testing.T) {
	for _, c := range []struct {
		hex, words string
		want       error
	}{
		{"34120000", "0x1234", ErrUnknown},
		{"b0f70000 01000050 01000000 99090000", "0xF7B0/0x0999", ErrUnknown},
		{"c8f70000", "0xF7C8", ErrUnknown}, // only clients send it
		{"58f60000 00000000 ffffff7f", "CharacterList (0xF658): at byte 12: a list of 2147483647", ErrMalformed},
		{"e0f70000 ffff ffffffff", "SystemText", ErrMalformed},
		{"48f70000 01000080 78000000 0100b4a9 0000c07f 00000000 00000000 0000000000000000", "not finite", ErrMalformed},
	} {
		data, _ := hex.DecodeString(strings.ReplaceAll(c.hex, " ", ""))
		if _, err := DecodeFromServer(data); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%s: %v", c.hex, err)
		}
	}
	e := Encoder{}
	if _, _, err := e.Encode(&MoveToState{Gestures: make([]Gesture, 32)}); err == nil || e.Sequence != 0 {
		t.Errorf("32 gestures: %v, and sequence %d", err, e.Sequence)
	}
}

func TestDefaultsAndOddValues(t *testing.T) {
	sent := &CreateObject{Physics: Physics{Velocity: geom.V(float32(math.NaN()), 2, 0), Motion: &Motion{Forward: Drive{CommandRunForward, 1}}}, Weenie: Weenie{Name: "剣 of Å"}}
	m, err := DecodeFromServer(encode(t, sent))
	if err != nil {
		t.Fatal(err)
	}
	got := m.(*CreateObject)
	if p := got.Physics; p.Scale != 1 || p.Velocity != geom.V(0, 2, 0) || p.Motion.Forward.Speed != 1 || p.Position != (place.Position{}) || got.Weenie.Name != "? of Å" {
		t.Errorf("%+v", got)
	}
}

func TestJumpHasTheRetailLayout(t *testing.T) {
	jump := &Jump{0.5, geom.V(0, 2, 4), place.Position{Cell: 0xA9B40019, Frame: geom.At(geom.V(1, 2, 4))}, Echo{1, 2, 3, 4}}
	want := "b1f70000" + "01000000" + "1bf60000" + "0000003f" + "000000000000004000008040" +
		"1900b4a9" + "0000803f0000004000008040" + "0000803f000000000000000000000000" + "0100020003000400"
	if got := hex.EncodeToString(encode(t, jump)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestARoomsChatHasACEsLayout(t *testing.T) {
	const routing = " 01000000 01000000 b5000b00 01000000 b5000b00 00000000 4c000000 "
	line := func(length, text string) string {
		return "def70000 6c000000 01000000" + routing + "03000000 02 4100e900" + length + text + "0c000000 01000050 00000000 03000000"
	}
	for wire, want := range map[string]string{
		line("02", "48006900"):                    `[Trade] Aé says, "Hi"`,
		line("80c8", strings.Repeat("7800", 200)): `[Trade] Aé says, "` + strings.Repeat("x", 200) + `"`,
		"def70000 38000000 05000000" + routing + "07000000 02000000 02000000 00000000": "",
	} {
		data, _ := hex.DecodeString(strings.ReplaceAll(wire, " ", ""))
		m, err := DecodeFromServer(data)
		if err != nil {
			t.Fatal(err)
		}
		again, err := DecodeFromServer(encode(t, m))
		if got := m.(Chat).Line(); got != want || !reflect.DeepEqual(again, m) {
			t.Errorf("got %q, want %q; written and read again it is %+v, %v", got, want, again, err)
		}
	}
}

func TestSequenceWraps(t *testing.T) {
	for _, c := range [][2]Sequence{{1, 0}, {0, 0xFFFF}, {0x7FFF, 0}, {5, 0x8006}, {0, 0x8000}} {
		if newer, older := c[0], c[1]; !newer.After(older) || older.After(newer) || newer.After(newer) {
			t.Errorf("%#x is not plainly after %#x", newer, older)
		}
	}
}

func TestLines(t *testing.T) {
	said := Speech{Text: "Hello", Name: "Guard"}
	for want, m := range map[string]Chat{
		`Guard says, "Hello"`:                    &HearSpeech{Speech: said},
		`Guard tells you, "Hello"`:               &HearTell{Speech: said},
		`[Fellowship] You say, "Hello"`:          &HearChannel{Channel: 0x800, Text: "Hello"},
		`[Vassals] Guard says, "Hello"`:          &HearChannel{0x1000, "Guard", "Hello"},
		`[Monarch] Guard says, "Hello"`:          &HearChannel{0x4000, "Guard", "Hello"},
		`[Allegiance] Guard says, "Hello"`:       &HearChannel{0x2000000, "Guard", "Hello"},
		`[Patron] Guard says, "Hello"`:           &HearChannel{0x2000, "Guard", "Hello"},
		`[Channel 0x3] Guard says, "Hello"`:      &HearChannel{3, "Guard", "Hello"},
		"Guard waves":                            &HearSoulEmote{Name: "Guard", Text: "waves"},
		"Welcome":                                &SystemText{Text: "Welcome\n"},
		"You have joined the Trade channel.":     &WeenieErrorWithText{0x051B, "Trade"},
		"Your level is too low for this portal.": &WeenieError{0x04AB},
		"Guard is away: eating":                  &WeenieErrorWithText{0x055E, "Guard is away: eating"},
		"You fell.":                              &Died{"You fell."},
		"The server sent a notice that acdream does not know (0x0999).": &WeenieError{0x0999},
		"": &UseDone{},
	} {
		if got := m.Line(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, m := range samples()[:2*len(kinds)] {
		f.Add(encode(f, m), FromClient(m))
	}
	f.Fuzz(func(t *testing.T, data []byte, fromClient bool) {
		StartsSecretTalk(data)
		m, err := decode(data, fromClient)
		if err != nil {
			if errors.Is(err, ErrUnknown) == errors.Is(err, ErrMalformed) {
				t.Fatal(err)
			}
			return
		}
		if _, err := decode(encode(t, m), fromClient); err != nil {
			t.Fatalf("%+v does not survive being written: %v", m, err)
		}
	})
}
