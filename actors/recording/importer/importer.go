// Package importer makes a journal of a packet capture, by playing what the server
// sent through the real actors.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/netip"
	"slices"
	"time"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/report"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/net/capture"
)

const (
	// longestSilence is how much of a gap in a capture is ticked through. Time leaps over the rest.
	longestSilence = 6 * time.Second
	maxClients     = 1 << 12
)

// ErrCrashed is in the error of an import that an actor's crash ended. Its journal is whole up to there.
var ErrCrashed = errors.New("crashed")

// Client is one client's share of a capture.
type Client struct {
	Address   netip.AddrPort `json:"address"`
	Datagrams int            `json:"datagrams"` // from the server
	// LostPackets is how many more the server sent, which the capture lacks or has cut short.
	LostPackets int `json:"lost_packets"`
}

// Survey is what a capture holds.
type Survey struct {
	Clients []Client // the busiest first; never empty
	// CutFrames is how many of the game's frames a snap length has cut short, of all clients and in both directions.
	CutFrames int
	// Short is nil if the whole file could be read. The datagrams before it are good.
	Short error
}

// SurveyCapture reads a capture through, to find whose sessions are in it.
func SurveyCapture(file io.Reader) (Survey, error) {
	type tally struct {
		datagrams int
		losses    capture.Losses
	}
	tallies := map[netip.AddrPort]*tally{}
	counters, short := eachFromServer(file, func(d capture.Datagram) error {
		if tallies[d.Client] == nil {
			if len(tallies) == maxClients {
				return fmt.Errorf("the capture holds more than %d clients", maxClients)
			}
			tallies[d.Client] = new(tally)
		}
		tallies[d.Client].datagrams++
		tallies[d.Client].losses.Add(d)
		return nil
	})
	survey := Survey{CutFrames: counters.Cut, Short: short}
	for _, address := range slices.SortedFunc(maps.Keys(tallies), netip.AddrPort.Compare) {
		survey.Clients = append(survey.Clients, Client{address, tallies[address].datagrams, tallies[address].losses.Count()})
	}
	slices.SortStableFunc(survey.Clients, func(x, y Client) int { return cmp.Compare(y.Datagrams, x.Datagrams) })
	if len(tallies) == 0 && survey.CutFrames > 0 && short == nil {
		return survey, fmt.Errorf("the capture holds nothing whole that a server sent: %d frames are cut short; capture with no snap length (tcpdump -s 0)", survey.CutFrames)
	}
	if len(tallies) == 0 {
		return survey, cmp.Or(survey.Short, errors.New("the capture holds nothing that a server sent"))
	}
	return survey, nil
}

func eachFromServer(file io.Reader, use func(capture.Datagram) error) (capture.Counters, error) {
	reader, err := capture.NewReader(file)
	if err != nil {
		return capture.Counters{}, err
	}
	for err == nil {
		var d capture.Datagram
		if d, err = reader.Next(); err == nil && d.FromServer {
			err = use(d)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return reader.Counters(), err
}

// Import describes the making of a journal from a capture.
type Import struct {
	Client Client // whose session to take, from the Survey
	Header recording.Header
	Roles  []kernel.Role
	View   msg.Configure
	Log    *zap.Logger // optional
}

// Run plays what the server sent through the actors, records that to out, and
// returns the report at its end. What the client sent, and so its password,
// goes nowhere.
func (im Import) Run(ctx context.Context, file io.Reader, out io.Writer) (*report.Report, error) {
	var last *report.Report
	var crash error
	writer := journal.NewWriter(out, msg.Vocabulary, im.Header)
	f := newFeeder(sim.Config{Vocabulary: msg.Vocabulary, Roles: im.Roles, Seed: im.Header.Seed, Log: im.Log, Recorder: writer, Exit: func(e kernel.Envelope) {
		switch m := e.Message.(type) {
		case msg.Reported:
			last = m.Report
		case kernel.Crashed:
			crash = cmp.Or(crash, fmt.Errorf("%s %w on %s: %s", msg.AddressName(m.Who), ErrCrashed, kernel.Name(m.Lost), m.Reason))
		}
	}})
	// The feeder keeps its first error, so only the last call of a series is checked.
	var now time.Duration
	tick := func(to time.Duration) {
		now = to
		_ = f.feed(msg.Clock, msg.Session, kernel.Tick{Now: now})
		_ = f.feed(msg.Clock, msg.World, kernel.Tick{Now: now})
	}
	_ = f.feed(msg.Control, msg.World, im.View)
	_ = f.feed(msg.Control, msg.World, msg.Overhear{})
	_ = f.feed(msg.Control, msg.Session, msg.Overhear{})
	var began time.Duration
	heard := 0
	_, err := eachFromServer(file, func(d capture.Datagram) error {
		if d.Client != im.Client.Address {
			return nil
		}
		heard++
		if heard == 1 {
			began = d.At
		}
		due := (d.At - began).Truncate(msg.TickLength)
		for leap := now + longestSilence; now < min(due, leap); {
			tick(now + msg.TickLength)
		}
		if now < due {
			tick(due)
		}
		if err := cmp.Or(f.feed(msg.Socket, msg.Session, msg.Datagram{Data: d.Data}), crash, ctx.Err()); err != nil || heard < im.Client.Datagrams {
			return err
		}
		return io.EOF // the Survey has said what is wrong with any rest
	})
	if err == nil {
		_ = f.feed(msg.Control, msg.Session, msg.EndOfCapture{})
		tick(now + msg.TickLength)
		err = cmp.Or(f.feed(msg.Control, msg.World, msg.AskReport{}), crash)
	}
	return last, cmp.Or(writer.Close(), err)
}

// feeder runs the actors to rest after each input, with a renderer that has no GL.
type feeder struct {
	sim      *sim.Sim
	renderer client.Headless
	err      error
}

func newFeeder(config sim.Config) *feeder {
	f, exit := &feeder{}, config.Exit
	config.Exit = func(out kernel.Envelope) {
		f.err = cmp.Or(f.err, f.renderer.Acknowledge(out, f.sim))
		exit(out)
	}
	f.sim = sim.New(config)
	return f
}

// feed returns the first error that the run has had, and does nothing after one.
func (f *feeder) feed(from, to kernel.Address, m kernel.Message) error {
	if f.err == nil {
		f.err = f.sim.Input(from, to, m)
	}
	if f.err == nil {
		err := f.sim.Settle()
		f.err = cmp.Or(f.err, err)
	}
	return f.err
}
