package session

import (
	"fmt"
	"slices"
	"time"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/patch"
	"acdream/net/message"
)

// manyCells take ACE ten seconds to send, which is worth a word to the player.
const manyCells = 160

// patcher is one connection's side of a server's patches. It holds the set, and tells
// World of each new one and Control of what to store. The connection does the sending.
type patcher struct {
	out *outbox
	set *patch.Set
	// setAside says that the stored patches are being done without, to see whether the server has dropped them.
	setAside bool

	download *download
	taken    []patch.Change // of the download so far
	fetcher  fetcher
}

// versions returns the iterations of the DATs and the patches together.
func (p *patcher) versions(own []message.DatVersion) []message.DatVersion {
	all := slices.Clone(own)
	for i, v := range all {
		if kind, known := v.File.Kind(); known {
			all[i].Iteration = max(v.Iteration, p.set.Iteration(kind))
		}
	}
	return all
}

// setAsideStored sets the stored patches aside, and reports whether there were any.
func (p *patcher) setAsideStored() bool {
	if p.set == nil {
		return false
	}
	p.set, p.setAside = nil, true
	return true
}

// accepted is called when the server has taken the versions, as they are or to patch them.
func (p *patcher) accepted() {
	if p.setAside {
		p.out.log.Info("the server no longer has the patches that were stored for it")
		p.out.send(msg.Control, msg.KeepPatch{Change: patch.Change{Reset: true}})
		p.setAside = false
	}
}

func (p *patcher) begin(m *message.DatPatch) error {
	p.accepted()
	p.out.log.Info("taking the server's patch", zap.Int("iterations", len(m.Revisions)), zap.Uint32("bytes", m.Bytes))
	p.download = newDownload(m)
	return p.keepWhole()
}

func (p *patcher) receive(m *message.DatData) error {
	if err := p.download.add(m); err != nil {
		return err
	}
	return p.keepWhole()
}

func (p *patcher) keepWhole() error {
	if p.set.Bytes()+max(p.download.progress.Done, p.download.progress.Total) > patch.MaxBytes {
		return fmt.Errorf("it is over the limit of %d MiB", patch.MaxBytes>>20)
	}
	for _, change := range p.download.takeWhole() {
		p.taken = append(p.taken, change)
		p.out.send(msg.Control, msg.KeepPatch{Change: change})
	}
	return nil
}

// settle ends any download, and tells World which patches it is to play with.
func (p *patcher) settle() {
	p.accepted()
	p.set, p.taken, p.download = p.set.With(p.taken...), nil, nil
	p.out.tellPatches(p.set)
}

// enter starts a stay in the world, in which each landblock is asked for once.
func (p *patcher) enter() { p.fetcher = fetcher{fetches: map[id.Landblock]*fetch{}} }

// fetch returns the requests that are due, and tells World what not to wait for.
func (p *patcher) fetch(now time.Duration) []*message.DatRequest {
	patience := strangerPatience
	if p.set != nil || p.fetcher.heard != 0 {
		patience = patcherPatience
	}
	for _, block := range p.fetcher.takeOverdue(now, patience) {
		if p.set.Stale(block) {
			p.out.log.Warn("the server has changed a landblock, and does not send it", zap.Stringer("landblock", block))
		}
		p.out.send(msg.World, msg.LandblockFetched{ID: block})
	}
	return p.fetcher.requests(now)
}

// fetched takes a record that was asked for in the world.
func (p *patcher) fetched(now time.Duration, m *message.DatData) {
	block := id.Cell(m.Record).Landblock()
	first := p.fetcher.fetches[block] != nil && len(p.fetcher.fetches[block].records) == 0
	whole, err := p.fetcher.add(now, m, patch.MaxBytes-p.set.Bytes())
	switch {
	case err != nil:
		p.out.log.Warn("a landblock from the server was not taken", zap.Stringer("landblock", block), zap.Error(err))
	case whole != nil:
		landblockFetched.Reach()
		change := patch.Change{Landblock: whole}
		p.set = p.set.With(change)
		p.out.toldPatches = p.set
		p.out.send(msg.Control, msg.KeepPatch{Change: change})
		p.out.send(msg.World, msg.LandblockFetched{ID: block, Set: p.set})
	case first && slices.Index(p.fetcher.wanted, block) == 0:
		if cells := len(p.fetcher.fetches[block].unasked); cells >= manyCells {
			p.out.send(msg.World, msg.Notify{Text: fmt.Sprintf("The server is sending the %d rooms of landblock %04X. That is needed only once.", cells, uint16(block))})
		}
	}
}
