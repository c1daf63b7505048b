package cli

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"acdream/content/sound"
	"acdream/content/worldgen"
)

// The Vault's portal hums at 110 Hz, afresh every five seconds. A hall runs north from it, where there is no wind.
func TestASoundComesFromItsSideAndFadesWithDistance(t *testing.T) {
	h, portals := newHome(t), worldgen.NewAtlas(0).Portals
	portal := portals[slices.IndexFunc(portals, func(p worldgen.Portal) bool { return p.At.Cell.Landblock() == 0x01D9 })].At
	hum := func(north, heading float32) (channels [2]float64) {
		at := portal
		at.Origin.Y += north
		h.write("listen.txt", fmt.Appendf(nil, "teleport %s\nsettle\nview first\nface %v\nwait 10s\n", at.Loc(), heading))
		h.run("acdream play --headless --no-record --radius 0 --far-radius 0 --script listen.txt --sound-out mix.wav").ends(0)
		wav := h.read("mix.wav")
		if string(wav[20:36]) != string(sound.PCM16(2, 44100).Bytes()[:16]) || int(binary.LittleEndian.Uint32(wav[40:])) != len(wav)-44 || len(wav) < 44+40*sound.Rate {
			t.Fatalf("the file has %d bytes, and begins % x", len(wav), wav[:44])
		}
		last := wav[len(wav)-5*4*sound.Rate:]
		for second := range slices.Chunk(last, 4*sound.Rate) {
			for c := range channels {
				var re, im float64
				for i := range sound.Rate {
					v := float64(int16(binary.LittleEndian.Uint16(second[4*i+2*c:])))
					sin, cos := math.Sincos(2 * math.Pi * 110 * float64(i) / sound.Rate)
					re, im = re+v*cos, im+v*sin
				}
				channels[c] += math.Hypot(re, im) / sound.Rate
			}
		}
		return channels
	}
	onLeft, farOnRight := hum(5, 270), hum(10, 90)
	if onLeft[0] < 2*onLeft[1] || farOnRight[1] < 2*farOnRight[0] || farOnRight[1] > onLeft[0]/2 {
		t.Errorf("5 m to the left it is %.0f, and 10 m to the right %.0f", onLeft, farOnRight)
	}
}
