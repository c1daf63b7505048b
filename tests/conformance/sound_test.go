package conformance

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"math"
	"os"
	"strconv"
	"testing"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/sound"
	"acdream/tests/fixture"
)

func TestSoundsMatchACEsReading(t *testing.T) {
	text, errText := os.ReadFile(fixture.External(t, "dat/rules/rules.json"))
	data, errData := os.ReadFile(fixture.External(t, "dat/rules/client_portal.dat"))
	file, errFile := dat.FromBytes("client_portal.dat", data)
	var want struct {
		Waves map[string]struct {
			Channels, Frames int
			Rate             int `json:"sample_rate"`
			Size             int `json:"data_size"`
			SHA256           string
			Tones            []float64 `json:"tone_hz"`
		}
		Tables peerObject `json:"sound_tables"`
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := errors.Join(errText, errData, errFile, decoder.Decode(&want)); err != nil || len(want.Waves) == 0 || len(want.Tables) == 0 {
		t.Fatal(err)
	}
	stored := func(name string) record.Record {
		which, err := strconv.ParseUint(name, 0, 32)
		if err != nil {
			t.Fatal(err)
		}
		return decodeStored(t, file, id.Record(which))
	}
	for name, peer := range want.Waves {
		wave := stored(name).(*record.Wave)
		var wav bytes.Buffer
		clip, err := sound.Decode(wave)
		if err := errors.Join(err, sound.WriteWAV(&wav, wave)); err != nil {
			t.Fatal(name, err)
		}
		_, samples, _ := bytes.Cut(wav.Bytes(), []byte("data"))
		if sum := sha256.Sum256(samples[4:][:peer.Size]); hex.EncodeToString(sum[:]) != peer.SHA256 || clip.Channels != peer.Channels || clip.Frames() != peer.Frames || clip.Rate != peer.Rate {
			t.Errorf("%s has %d channels of %d frames at %d Hz, or other samples", name, clip.Channels, clip.Frames(), clip.Rate)
		}
		for channel, hertz := range peer.Tones {
			var re, im, power float64
			for i := range clip.Frames() {
				v := float64(clip.Samples[i*clip.Channels+channel])
				sin, cos := math.Sincos(2 * math.Pi * hertz * float64(i) / float64(clip.Rate))
				re, im, power = re+v*cos, im+v*sin, power+v*v
			}
			if share := 2 * (re*re + im*im) / float64(clip.Frames()) / power; share < 0.6 {
				t.Errorf("%s: only %.2f of channel %d is its tone of %v Hz", name, share, channel, hertz)
			}
		}
	}
	choices := func(all []record.SoundChoice) any {
		return peerList(all, func(c record.SoundChoice) peerObject {
			return peerObject{"sound_id": c.Wave, "priority": c.Priority, "probability": c.Probability, "volume": c.Volume}
		})
	}
	for name, peer := range want.Tables {
		table := stored(name).(*record.SoundTable)
		matchPeer(t, name, peerObject{"unknown": 0, "sound_hash": choices(table.Default), "data": peerTable(table.Sounds, func(s record.Sounds) (any, any) {
			return uint32(s.Type), peerObject{"data": choices(s.Choices), "unknown": 0}
		})}, peer)
	}
}
