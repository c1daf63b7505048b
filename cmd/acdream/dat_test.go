package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"acdream/content/dat"
	"acdream/content/record"
	"acdream/tests/fixture"
)

func runDat(dir string, args ...string) ([]byte, error) {
	var out bytes.Buffer
	root := rootCommand()
	root.SetOut(&out)
	root.SetArgs(append([]string{"dat", "--dat-dir", dir}, args...))
	err := root.Execute()
	return out.Bytes(), err
}

func TestDatCommands(t *testing.T) {
	dir := fixture.World(t)
	cell, picture := filepath.Join(dir, "CLIENT_CELL_1.DAT"), filepath.Join(dir, "out.png")
	wave := filepath.Join(dir, "out.wav")
	for says, args := range map[string][]string{
		`"iteration": 302`:                            {"list", cell, "--json"},
		"0xA9B4FFFF       252  land_block":            {"list", cell},
		"\xFF\xFF\xB4\xA9\x01\x00\x00\x00":            {"raw", cell, "a9b4ffff"},
		`"name": "Dereth"`:                            {"show", "0x13000000"},
		`"environment": "0x0D007BEE"`:                 {"show", "0x01DF0100"},
		`"failures": []`:                              {"verify", "--json"},
		"3060 records checked, 4 of other types only": {"verify"},
		`"height": 48`:                                {"texture", "0x06004034", "-o", picture, "--json"},
		`"rate": 11025`:                               {"sound", "0x0A001263", "-o", wave, "--json"},
	} {
		if out, err := runDat(dir, args...); err != nil || !strings.Contains(string(out), says) {
			t.Errorf("%v does not say %q: %v\n%.2000s", args, says, err, out)
		}
	}
	saved, err := os.ReadFile(picture)
	if config, pngErr := png.DecodeConfig(bytes.NewReader(saved)); err != nil || config.Width != 64 {
		t.Errorf("the picture is %d wide: %v, %v", config.Width, err, pngErr)
	}
	if saved, err := os.ReadFile(wave); err != nil || !bytes.HasPrefix(saved, []byte("RIFF")) {
		t.Errorf("the sound begins %.4q: %v", saved, err)
	}
	if _, err := runDat(dir, "show", "0x01009999"); !errors.Is(err, dat.ErrNotFound) {
		t.Errorf("a missing record: %v", err)
	}
	if _, err := runDat(dir, "show", "tree"); !errors.As(err, new(usageError)) {
		t.Errorf("a bad id: %v", err)
	}
}

func TestDatVerifyNamesADamagedRecord(t *testing.T) {
	dir, image := fixture.World(t), fixture.Bytes(t, "world/client_portal.dat")
	file, err := dat.FromBytes("portal", image)
	if err != nil {
		t.Fatal(err)
	}
	entry, _, err := file.Lookup(record.RegionID)
	image[entry.Offset+4]++
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "client_portal.dat"), image, 0o644)); err != nil {
		t.Fatal(err)
	}
	out, err := runDat(dir, "verify", "--json")
	var report record.Report
	if err == nil || json.Unmarshal(out, &report) != nil || len(report.Failures) != 1 || report.Failures[0].ID != record.RegionID {
		t.Errorf("verify gave %v and %s", err, out)
	}
}
