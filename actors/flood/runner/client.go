package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/flood/internal/flooders"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/render/scene"
)

var (
	settle = command.Settle{}
	// stride lets the held keys carry the observer over the edge of a landblock.
	stride = command.Wait{Duration: msg.TickLength}
)

// floodClient is one client of a flood.
type floodClient struct {
	*client.Client
	n        int
	account  string              // empty in a direct flood
	recorder *recording.Recorder // or nil
	drawn    bool                // by a renderer of the caller's
	censuses chan msg.Census
}

// join starts the next client. described tells its journal of its guests.
func (r *run) join(options client.Options, described recording.Guests) (*floodClient, error) {
	m := &floodClient{n: len(r.clients), censuses: make(chan msg.Census, 1)}
	options.Seed, options.Logical = r.Plan.Seed, false
	if r.Clients > 1 {
		options.Log = options.Log.Named(fmt.Sprintf("client-%d", m.n))
	}
	if m.n > 0 {
		options.Render = nil
	}
	m.drawn = options.Render != nil
	if r.Faults > 0 {
		options.Inject = r.faults.inject
	}
	options.Listen = func(heard kernel.Message) {
		switch heard := heard.(type) {
		case msg.Spawned:
			r.applied.Add(int64(heard.Count))
		case msg.Census:
			m.censuses <- heard // there is room, since one is asked for at a time
		}
	}
	var err error
	if r.Record != nil {
		header := recording.Header{Header: journal.Header{Origin: "flood", Seed: options.Seed}, Content: r.Record.Content, Workers: options.Workers, Guests: described}
		m.recorder, err = recording.Start(header, recording.Options{Path: recording.Numbered(r.Record.Path, m.n), Flood: true, Log: options.Log, Patient: true})
		if err != nil {
			return nil, err
		}
		options.Recorder = m.recorder
	}
	if m.Client, err = client.Start(options); err != nil {
		return nil, errors.Join(err, m.closeJournal())
	}
	r.clients = append(r.clients, m)
	if m.n == 0 && r.Started != nil {
		r.Started(m.Client)
	}
	return m, nil
}

// guard aborts the flood if the client fails or is dropped, until the returned function is called.
func (m *floodClient) guard(ctx context.Context, abort context.CancelCauseFunc) (release func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, err := m.AwaitSession(ctx, msg.AtCharacterList)
		switch {
		case ctx.Err() != nil:
		case m.account == "":
			abort(err)
		case err == nil:
			abort(fmt.Errorf("%s was logged off", m.account))
		default:
			abort(fmt.Errorf("%s was dropped: %w", m.account, err))
		}
	}()
	return func() { cancel(); <-done }
}

func (m *floodClient) census(ctx context.Context) (msg.Census, error) {
	if err := m.Send(msg.AskCensus{}); err != nil {
		return msg.Census{}, err
	}
	select {
	case census := <-m.censuses:
		return census, nil
	case <-ctx.Done():
		return msg.Census{}, context.Cause(ctx)
	}
}

// close stops the client, and checks that it has let go of all that it gave the renderer.
func (m *floodClient) close() error {
	sound := m.Err() == nil
	err := m.Close()
	if held := m.Held(); sound && err == nil && !m.drawn && held != (scene.Resources{}) {
		err = fmt.Errorf("the renderer was left holding %+v", held)
	}
	return errors.Join(err, m.closeJournal())
}

func (m *floodClient) closeJournal() error {
	if m.recorder == nil {
		return nil
	}
	return m.recorder.Close()
}

// checkWindow notes each landblock round center that the DATs can give, and that a settled world lacks.
func (r *run) checkWindow(tally *flooders.Tally, center id.Landblock, resident []id.Landblock) error {
	loader, err := landblock.NewLoader(r.Client.Content.DATs)
	if err != nil {
		return err
	}
	radius := r.Client.View.Radius
	for east := -radius; east <= radius; east++ {
		for north := -radius; north <= radius; north++ {
			block, onMap := id.LandblockAt(center.X()+east, center.Y()+north)
			if !onMap || slices.Contains(resident, block) {
				continue
			}
			if _, err := loader.Load(block, landblock.Near); err == nil {
				tally.Note(fmt.Sprintf("landblock %v is in the window, and was never loaded", block))
			}
		}
	}
	return nil
}
