//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"acdream/tests/fixture"
)

// recorded is alone with a journal.
var recorded = strings.Replace(alone, " --no-record", "", 1)

func TestNoOutputReplacesAFileOfAnotherKind(t *testing.T) {
	h := newHome(t)
	h.write("settle.txt", []byte("settle"))
	h.run(recorded + " --script settle.txt --record run.acj").ends(0)
	const precious = "not to be lost"
	for _, name := range []string{"precious", "tour/1-arrival.png", "explore-1.acj", "flood-1.acj"} {
		h.write(name, []byte(precious))
	}
	h.write("report.txt", []byte("report early.json\nreport precious"))
	h.write("shot.txt", []byte("report early.json\nshot precious"))
	for line, names := range map[string]string{
		alone + " --report precious":                   "precious",
		alone + " --log-file precious":                 "precious",
		alone + " --script report.txt":                 "line 2: report: precious",
		alone + " --script shot.txt":                   "line 2: shot: precious",
		recorded + " --record precious":                "precious",
		"acdream shot --at A9B4 -o precious":           "precious",
		"acdream dat texture 0x06000001 -o precious":   "precious",
		"acdream journal trace run.acj -o precious":    "precious",
		"acdream journal trace run.acj -o run.acj":     "run.acj",
		"acdream replay run.acj --report precious":     "precious",
		"acdream import run.acj -o precious":           "precious",
		"acdream flood --record precious":              "precious",
		"acdream flood --clients 2 --record flood.acj": "flood-1.acj",
		"acdream explore --out .":                      "explore-1.acj",
		"acdream tour":                                 "1-arrival.png",
	} {
		h.run(line).ends(2, names+" is not ", "left as it is")
	}
	if got := h.run("cat precious tour/* explore-1.acj flood-1.acj; ls -A").out; got != strings.Repeat(precious, 4)+
		"explore-1.acj\nflood-1.acj\nprecious\nreport.txt\nrun.acj\nsettle.txt\nshot.txt\ntour\n" {
		t.Errorf("the work began, or a file was touched:\n%s", got)
	}
	h.install("ac")
	h.write("ac/"+local, h.read("ac/"+local))
	h.run("acdream bake --dat-dir ac --force --pak ac/"+local).ends(1, "is one of the DATs")
}

func TestAnOutputReplacesItsOwnKindAndKeepsItPrivate(t *testing.T) {
	h := newHome(t)
	h.write("script.txt", []byte("report here.json"))
	const files = "here.json last.json run.acj my.log trace.json"
	for range 2 {
		h.run(recorded + " --script script.txt --report last.json --record run.acj --log-file my.log").ends(0)
		h.run("acdream journal trace run.acj -o trace.json").ends(0)
		for name := range strings.FieldsSeq(files) {
			if info, err := os.Stat(h.path(name)); err != nil || info.Mode() != 0o600 || info.Size() == 0 {
				t.Errorf("%s: %v, %v", name, info, err)
			}
		}
		h.run("chmod 644 " + files).ends(0)
	}
	if decode[report](h.run(alone+" --report /dev/stdout | cat").ends(0)).StateHash == "" {
		t.Error("no report came through the pipe")
	}
}

func TestTwoOutputsMayNotBeOneFile(t *testing.T) {
	h := newHome(t)
	h.write("script.txt", []byte("report here/new.acj"))
	h.must(os.Symlink(".", h.path("here")))
	for _, more := range []string{`--report "$PWD/new.acj"`, "--log-file here/new.acj", "--script script.txt"} {
		h.run(recorded+" --record new.acj "+more).ends(2, "are one file")
	}
	h.run("test ! -e new.acj").ends(0)
}

// running is a command that has been started.
type running struct {
	*exec.Cmd
	log *bufio.Reader
}

// startUntil starts a line, and returns once its log has said the phrase.
func (h home) startUntil(line, phrase string) running {
	h.Helper()
	cmd := h.command(h.Context(), "exec "+line)
	log, err := cmd.StderrPipe()
	h.must(errors.Join(err, cmd.Start()))
	r := running{cmd, bufio.NewReader(log)}
	for said := ""; !strings.Contains(said, phrase); {
		said, err = r.log.ReadString('\n')
		h.must(err)
	}
	return r
}

// interrupt is Control-C.
func (h home) interrupt(r running) outcome {
	h.Helper()
	h.must(r.Process.Signal(syscall.SIGINT))
	log, err := io.ReadAll(r.log)
	h.must(err)
	if err := r.Wait(); !errors.As(err, new(*exec.ExitError)) {
		h.must(err)
	}
	return outcome{h: h, line: r.String(), log: string(log), status: r.ProcessState.ExitCode()}
}

func TestASecondRunIsRefusedTheJournalOfAnInterruptedScript(t *testing.T) {
	h := newHome(t)
	h.write("long.txt", []byte("wait 24h\n"))
	first := h.startUntil(recorded+" --script long.txt --record run.acj --report last.json", "streaming")
	h.run(recorded+` --record "$PWD/run.acj"`).ends(1, "run.acj is being written by another acdream")
	h.interrupt(first).ends(1, "interrupt")
	if o := h.run("test -s last.json && test ! -e run.acj.lock && acdream replay run.acj").ends(0); o.log != "" {
		t.Errorf("the first run's journal is not whole: %s", o.log)
	}
}

func TestAFloodIsRecordedApartFromThePlayersRuns(t *testing.T) {
	h := newHome(t)
	h = h.with("XDG_STATE_HOME=" + h.dir)
	h.run("acdream flood --spawns 10 --actors 1 --teleports 0 --radius 0").ends(0)
	h.run("test -s acdream/journals/floods/*.acj && ! test -e acdream/journals/*.acj && acdream journal show last --type Quit | grep -q flood").ends(0)
}

func TestALaunchersPasswordLeavesTheProcessList(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: only Linux has /proc")
	}
	h := newHome(t)
	h.write("wait.txt", []byte("settle\nsay here\nwait 1m"))
	port := h.serve()
	for _, form := range []string{"-a first -v s3cret -h 127.0.0.1:PORT -rodat off", "-h 127.0.0.1 -p PORT -a second:s3cret"} {
		// The server's echo shows that the client still had the password to log in with.
		client := h.startUntil("acdream "+strings.Replace(form, "PORT", port, 1)+" --headless --no-record --radius 0 --far-radius 0 --script wait.txt", "here")
		listed, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", client.Process.Pid))
		if err != nil || !bytes.HasPrefix(listed, []byte("acdream")) || bytes.Contains(listed, []byte("s3cret")) {
			t.Errorf("the process list shows %q, %v", listed, err)
		}
		h.must(client.Process.Kill()) // logging off takes seconds
		if err := client.Wait(); !errors.As(err, new(*exec.ExitError)) {
			t.Errorf("the client ended with %v", err)
		}
	}
}

func TestAPakWithHolesIsBakedAgainOnceItsLargeDATIsMended(t *testing.T) {
	h := newHome(t)
	h = h.with("XDG_CACHE_HOME=" + h.path("cache"))
	h.must(os.Symlink(fixture.World(t), h.path("ac")))
	good := append(h.read("ac/"+portal), make([]byte, 16<<20)...)
	damaged := bytes.Clone(good)
	// No entry of the directory changes, only the id with which one mesh begins.
	mesh := h.run("acdream dat raw ac/" + portal + " 0x010002F0").ends(0).out
	clear(damaged[bytes.Index(damaged, []byte(mesh[:64])):][:64])
	h.write("ac/"+portal, damaged)
	if baked := h.run("acdream bake --dat-dir ac").ends(0).out; !strings.Contains(baked, "not baked") {
		t.Fatalf("the damage made no hole:\n%s", baked)
	}
	h.write("ac/"+portal, good)
	h.run(alone+" --dat-dir ac").ends(1, "have been edited", "acdream bake")
	if found := h.run("acdream doctor --dat-dir ac").ends(1).out; !strings.Contains(found, "have been edited") {
		t.Errorf("doctor says:\n%s", found)
	}
	h.run(alone + " --dat-dir ac --bake").ends(0)
	if info := decode[struct{ Skipped int }](h.run("acdream pak info --dat-dir ac --json").ends(0)); info.Skipped != 0 {
		t.Errorf("%d records are still left out", info.Skipped)
	}
}
