//go:build linux

package cli

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"
)

type swarm struct {
	Entered, Dropped, Actions int
	Received                  int `json:"bytes_received"`
}

func TestABotPlaysKeepsItsDataAndReplaysWithoutItself(t *testing.T) {
	h := newHome(t)
	h.write("mine.lua", []byte("local d = game.load()\r\nd.runs = (d.runs or 0) + 1\r\ngame.save(d)\r\ngame.go('Baker')\r\ngame.say('run', d.runs)\r\nif d.runs == 2 then error('enough') end"))
	const play = "acdream play --headless --radius 1 --far-radius 0 --bot "
	h.run(play+"mine.lua --record run.acj").ends(0, `You say, "run 1"`)
	h.run(play+"mine.lua --no-record").ends(1, "mine.lua:6: enough")
	h.run("rm mine.lua && acdream replay run.acj").ends(0)
	h.run(play + "hunter --no-record --duration 2s").ends(0)
	h.run(play+"nobody").ends(2, "follower, hunter, meter")
}

func TestARecordedRouteIsWalkedAgain(t *testing.T) {
	h := newHome(t)
	h.write("walk.txt", []byte("settle\nroute record r.nav\nmove forward 3s\nwait 0.3s\nbot stop\nmove back 4s\nroute walk r.nav\nloc"))
	h.run("acdream play --headless --no-record --radius 0 --far-radius 0 --script walk.txt").ends(0, "Your location is: 0xA9B40026")
}

func TestBotsLoadTheBuiltInServer(t *testing.T) {
	h := newHome(t)
	if got := decode[swarm](h.run("acdream bots --count 3 --duration 8s --json").ends(0)); got.Entered != 3 || got.Dropped != 0 || got.Actions < 6 || got.Received == 0 {
		t.Errorf("%+v", got)
	}
	h.write("bad.lua", []byte("error('no')"))
	h.run("acdream bots --count 2 --duration 20s --bot bad.lua").ends(1, "2 of 2 were dropped", "2: bad.lua:1: no")
}

// BenchmarkHunters takes five minutes. The figures include the built-in server, which is in the same process.
func BenchmarkHunters(b *testing.B) {
	const few, many, mostBytes, mostTimes = 20, 200, 10e6, 1.5
	program := filepath.Join(b.TempDir(), "acdream")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-buildvcs=false", "-o", program, "acdream/cmd/acdream").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	each := func(count int) (cpu time.Duration, bytes float64) {
		cmd := exec.CommandContext(b.Context(), program, "bots", "--duration", "5m", "--json", "--count", strconv.Itoa(count))
		var got swarm
		if out, err := cmd.Output(); json.Unmarshal(out, &got) != nil || err != nil || got.Entered != count {
			b.Errorf("%v: %+v", err, got)
		}
		usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()) / time.Duration(count), float64(usage.Maxrss) * 1024 / float64(count)
	}
	for b.Loop() {
		base := make(chan time.Duration)
		go func() { cpu, _ := each(few); base <- cpu }()
		cpu, bytes := each(many)
		times := float64(cpu) / float64(<-base)
		b.Logf("each of %d takes %.1f MB and %v of CPU, which is %.2f times that of each of %d", many, bytes/1e6, cpu, times, few)
		if bytes > mostBytes || times > mostTimes {
			b.Fail()
		}
	}
}
