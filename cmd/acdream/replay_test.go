package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/tests/fixture"
)

// format1 is a login to a built-in server with 40 objects on the conformance
// world, a walk and a teleport. Every later build must open it, so never record it again.
const format1 = "testdata/format1.acj"

// desk is a baked copy of the conformance world, with room for files beside it.
type desk struct {
	*testing.T
	dats, dir string
}

func newDesk(t *testing.T) desk {
	d := desk{t, fixture.World(t), t.TempDir()}
	t.Setenv("XDG_STATE_HOME", d.dir)
	t.Setenv("ACDREAM_DAT_DIR", "")
	t.Setenv("ACDREAM_PAK_PATH", "")
	d.says("", "bake", "--dat-dir", d.dats)
	return d
}

func (d desk) must(err error) {
	if d.Helper(); err != nil {
		d.Fatal(err)
	}
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

func (d desk) write(name string, data []byte) string {
	d.must(os.WriteFile(d.path(name), data, 0o600))
	return d.path(name)
}

func (d desk) read(path string) []byte {
	data, err := os.ReadFile(path)
	d.must(err)
	return data
}

func (d desk) run(args ...string) (out, log string, err error) {
	var stdout, stderr strings.Builder
	root := rootCommand()
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	root.SetArgs(args)
	err = root.ExecuteContext(d.Context())
	return stdout.String(), stderr.String(), err
}

// says runs a command that must work and print want, and returns its standard output.
func (d desk) says(want string, args ...string) string {
	d.Helper()
	out, log, err := d.run(args...)
	if err != nil || !strings.Contains(out+log, want) {
		d.Fatalf("%q does not say %q: %v\n%.2000s\n%s", args, want, err, out, log)
	}
	return out
}

func (d desk) fails(want string, args ...string) (wrongCall bool) {
	d.Helper()
	_, log, err := d.run(args...)
	if err == nil || !strings.Contains(log+err.Error(), want) {
		d.Errorf("%q does not fail with %q: %v\n%s", args, want, err, log)
	}
	return errors.As(err, new(usageError))
}

func (d desk) play(script string, more ...string) []string {
	return append([]string{"play", "--headless", "--dat-dir", d.dats, "--radius", "1", "--far-radius", "2", "--script", d.write("script", []byte(script))}, more...)
}

// firstStep finds a step by its type, because a live run's steps come in no fixed order.
func (d desk) firstStep(file, kind string) string {
	d.Helper()
	var shown struct{ Messages []struct{ Step json.Number } }
	d.must(json.Unmarshal([]byte(d.says(kind, "journal", "show", file, "--type", kind, "--json")), &shown))
	if len(shown.Messages) == 0 {
		d.Fatalf("%s has no %s", file, kind)
	}
	return shown.Messages[0].Step.String()
}

const recordedWalk = "settle\nface 100\nmove forward 4s\njump\nmove left 1s\nteleport ABB6\nmove back 2s\n"

func TestTheLastRunReplaysToItsOwnReport(t *testing.T) {
	d := newDesk(t)
	d.fails("no run has been recorded", "replay", "last")
	d.says("recording", d.play(recordedWalk, "--report", d.path("live.json"))...)
	if out, log, err := d.run("replay", "last", "--report", d.path("again.json")); err != nil || log != "" || !strings.Contains(out, "exactly: 7s") {
		t.Fatalf("%s%s%v", out, log, err)
	}
	if live, again := d.read(d.path("live.json")), d.read(d.path("again.json")); !bytes.Equal(live, again) {
		t.Errorf("the run's report:\n%s\nthe replay's:\n%s", live, again)
	}
	d.says("streamer  window at", "replay", "last", "--until", "100")
	d.says("Command/teleport", "journal", "why", "last", d.firstStep("last", "LandblockLoaded"))
	d.says("LandblockUnloaded", "journal", "why", "last", "--landblock", "a9b4")
	d.says("alike", "journal", "diff", "last", "last")
	d.fails("part at step", "journal", "diff", "last", format1)
	for _, args := range [][]string{{"replay", "last"}, {"journal", "show", "last", "--payloads"}, {"journal", "why", "last", "9"}, {"journal", "trace", "last"}} {
		if !json.Valid([]byte(d.says("", append(args, "--json")...))) {
			t.Errorf("%q prints no JSON", args)
		}
	}
	for _, args := range [][]string{
		{"replay", "last", "--until", "99999999"}, {"journal", "show", "last", "--actor", "wolrd"}, {"journal", "why", "last", "9", "--landblock", "A9B4"},
		{"journal", "show", "last", "--landblock", "FFFF"}, {"replay", d.write("own.acj", d.read(format1)), "--report", d.path("own.acj")},
	} {
		if !d.fails("", args...) {
			t.Errorf("%q is not a wrong call", args)
		}
	}

	// With other DATs it warns first, and then finds where they matter.
	other, cells := fixture.World(t), fixture.Bytes(t, "world/client_cell_1.dat")
	terrain := bytes.Index(cells, []byte("\xFF\xFF\xB4\xA9\x01\x00\x00\x00"))
	cells[terrain+200]++
	d.must(os.WriteFile(filepath.Join(other, "client_cell_1.dat"), cells, 0o600))
	d.fails("recorded on other DATs", "replay", "last", "--dat-dir", other)
	d.fails("in what dat-worker", "replay", "last", "--dat-dir", other, "--bake")
	d.must(os.Rename(d.dats, d.path("moved")))
	d.fails("name a copy with --dat-dir", "replay", "last")
	d.says("exactly", "replay", "last", "--dat-dir", d.path("moved"))
}

func TestAJournalOfFormat1StillOpens(t *testing.T) {
	d := newDesk(t)
	d.says(`"Text": "hello"`, "journal", "show", format1, "--payloads", "--type", "say")
	d.says("CreateObject", "journal", "why", format1, "--object", "0x80000001")
	out := d.says(`You say, \"hello\"`, "replay", format1, "--inputs-only", "--dat-dir", d.dats, "--json")
	if n := strings.Count(out, `"name": "Walker`) + strings.Count(out, `"name": "Table`); n != 40 || !strings.Contains(out, `"cell": "0xAAB40025"`) {
		t.Errorf("%d objects in:\n%s", n, out)
	}
}

func TestCutDamagedAndForeignJournals(t *testing.T) {
	d := newDesk(t)
	whole := d.read(format1)
	damaged := bytes.Clone(whole)
	damaged[len(whole)-100] ^= 1
	for _, command := range [][]string{{"journal", "show"}, {"replay", "--inputs-only", "--dat-dir", d.dats}} {
		d.says("is cut off at offset", append(command, d.write("cut", whole[:len(whole)-100]))...)
		for want, data := range map[string][]byte{
			"is damaged at offset": damaged, "within its header": whole[:100], "no step of the run": whole[:1000], "it is empty": nil,
			"not an acdream journal": []byte("settle\nquit\n"), "newer acdream": []byte("ACDJOURN\x09\x00\x00\x00"),
		} {
			d.fails(want, append(command, d.write("bad", data))...)
		}
		d.fails("opening the journal", append(command, d.dir)...)
	}
}

// TestPlayUntilKilled is the process that TestAKilledRunReplays kills.
func TestPlayUntilKilled(t *testing.T) {
	args := os.Getenv("PLAY_UNTIL_KILLED")
	if args == "" {
		t.Skip("TestAKilledRunReplays runs this")
	}
	os.Exit(run(strings.Split(args, "\n")))
}

func TestAKilledRunReplays(t *testing.T) {
	d := newDesk(t)
	path := d.path("killed.acj")
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=TestPlayUntilKilled")
	child.Env = append(os.Environ(), "PLAY_UNTIL_KILLED="+strings.Join(d.play(strings.Repeat(recordedWalk, 1000), "--record", path), "\n"))
	d.must(child.Start())
	for patience := time.Now().Add(time.Minute); time.Now().Before(patience); time.Sleep(20 * time.Millisecond) {
		if j, err := recording.Open(path); err == nil && j.Duration > 0 {
			break
		}
	}
	d.must(child.Process.Kill())
	if child.Wait() == nil {
		t.Fatal("the run ended by itself")
	}
	if out := d.says("the run was killed", "replay", path, "--report", d.path("report.json")); !strings.Contains(out, "exactly") {
		t.Error(out)
	}
	if !bytes.Contains(d.read(d.path("report.json")), []byte("state_hash")) {
		t.Error("there is no report")
	}
}

func TestABuildWithFusedMultiplyAddReplays(t *testing.T) {
	if os.Getenv("ACDREAM_REPLAY_V3") == "" {
		t.Skip("set ACDREAM_REPLAY_V3=1 on an amd64 with AVX2; this compiles everything again")
	}
	d := newDesk(t)
	build := exec.CommandContext(t.Context(), "go", "build", "-o", d.path("v3.exe"), ".")
	build.Env, build.Stderr = append(os.Environ(), "GOAMD64=v3", "CGO_ENABLED=0"), os.Stderr
	d.must(build.Run())
	onConformanceWorld, withServer := d.play(recordedWalk), []string{"play", "--headless", "--script", d.path("script")}
	for _, args := range [][]string{onConformanceWorld, withServer} {
		d.says("recording", args...)
		out, err := exec.CommandContext(t.Context(), d.path("v3.exe"), "replay", "last").CombinedOutput()
		if t.Log(string(out)); err != nil || !bytes.Contains(out, []byte("amd64/v3")) || !bytes.Contains(out, []byte("exactly")) {
			t.Errorf("%q: %v", args, err)
		}
	}
}

// captureOf writes the datagrams of the sample run as a pcap. A second client gets the first three.
func (d desk) captureOf(path string) []byte {
	j, err := recording.Open(path)
	d.must(err)
	var file bytes.Buffer
	w := pcapgo.NewWriter(&file)
	d.must(w.WriteFileHeader(65535, layers.LinkTypeRaw))
	for e, err := range j.Entries() {
		if d.must(err); e.From != msg.Socket {
			continue
		}
		m, err := e.Input()
		d.must(err)
		for _, port := range []layers.UDPPort{50000, 50001} {
			if port == 50001 && e.Seq > 3 {
				continue
			}
			frame := gopacket.NewSerializeBuffer()
			d.must(gopacket.SerializeLayers(frame, gopacket.SerializeOptions{FixLengths: true},
				&layers.IPv4{Version: 4, Protocol: layers.IPProtocolUDP, SrcIP: net.IP{192, 0, 2, 1}, DstIP: net.IP{192, 0, 2, 2}},
				&layers.UDP{SrcPort: 9000, DstPort: port}, gopacket.Payload(m.(msg.Datagram).Data)))
			size := len(frame.Bytes())
			d.must(w.WritePacket(gopacket.CaptureInfo{Timestamp: time.Unix(1e9, 0).Add(e.Wall), CaptureLength: size, Length: size}, frame.Bytes()))
		}
	}
	return file.Bytes()
}

func TestImport(t *testing.T) {
	d := newDesk(t)
	data, out := d.captureOf(format1), d.path("imported.acj")
	capture := d.write("two.pcap", data)
	importing := func(args ...string) []string {
		return append([]string{"import", "--dat-dir", d.dats, "-o", out}, args...)
	}
	d.says("use --client 192.0.2.2:50001", importing(capture)...)
	d.says("41 objects", "replay", out)
	d.says("Imported 3 datagrams", importing(capture, "--client", "192.0.2.2:50001")...)
	d.says("cut off", importing(d.write("cut.pcap", data[:len(data)-5]))...)
	d.says("exactly", "replay", out)
	d.fails("no client at", importing(capture, "--client", "192.0.2.9:1")...)
	d.fails("not a pcap", importing(format1)...)
	if d.fails("left as it is", importing(capture, "-o", capture)...); !bytes.Equal(d.read(capture), data) {
		t.Error("the capture was overwritten")
	}
}

func TestImportSaysWhatACaptureLacks(t *testing.T) {
	d := newDesk(t)
	whole, out := d.captureOf(format1), d.path("imported.acj")
	in, err := pcapgo.NewReader(bytes.NewReader(whole))
	d.must(err)
	var spoiled bytes.Buffer
	w := pcapgo.NewWriter(&spoiled)
	d.must(w.WriteFileHeader(65535, layers.LinkTypeRaw))
	// Of the large frames, the third and fourth are cut and the fifth is dropped.
	for large := 0; ; {
		frame, info, err := in.ReadPacketData()
		if errors.Is(err, io.EOF) {
			break
		}
		if d.must(err); len(frame) > 200 {
			large++
			if large == 5 {
				continue
			} else if large == 3 || large == 4 {
				frame, info.CaptureLength = frame[:200], 200
			}
		}
		d.must(w.WritePacket(info, frame))
	}
	for name, want := range map[string][2]int{d.write("whole.pcap", whole): {0, 0}, d.write("spoiled.pcap", spoiled.Bytes()): {2, 3}} {
		printed, log, err := d.run("import", name, "--dat-dir", d.dats, "-o", out, "--json")
		d.must(err)
		if !strings.Contains(printed, fmt.Sprintf(`"cut_frames": %d,`, want[0])) || !strings.Contains(printed, fmt.Sprintf(`"lost_packets": %d,`, want[1])) {
			t.Errorf("%s: want %v in %s", name, want, printed)
		}
		_, replayLog, err := d.run("replay", out)
		d.must(err)
		if lacks := want[1] > 0; strings.Contains(log, "may be missing") != lacks || strings.Contains(replayLog, "may be missing") != lacks {
			t.Errorf("%s: the import and its replay say:\n%s%s", name, log, replayLog)
		}
	}
}
