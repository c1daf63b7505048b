package upload

import (
	"sync"
	"time"

	"acdream/render/draw"
	"acdream/render/scene"
)

// linger is how long changes gather between parcels, so that they can share calls.
const linger = time.Millisecond

// Worker is the goroutine that packs parcels. Any goroutine may call Queue. All else
// belongs to the render goroutine, and only Drain, Reset and Stop take a lock.
type Worker struct {
	// Parcels must all be carried out, in order. Ready is signalled when one has come.
	Parcels <-chan *Parcel
	Ready   <-chan struct{}

	mu    sync.Mutex
	inbox []order // needs no bound, since the streamer sends only as much as it has credit for

	wake          chan struct{}
	crates        chan *Crate
	sights, blank chan []draw.Want
	stop, stopped chan struct{}
}

// order is a change, or else a call of Drain or Reset.
type order struct {
	change       scene.Apply
	drain, reset bool
}

// Start starts a Worker whose large levels may take limit bytes. It needs its Crates lent.
func Start(driver Driver, limit int) *Worker {
	parcels, ready := make(chan *Parcel, 256), make(chan struct{}, 1)
	w := &Worker{
		Parcels: parcels, Ready: ready, wake: make(chan struct{}, 1), crates: make(chan *Crate, Crates),
		sights: make(chan []draw.Want, 1), blank: make(chan []draw.Want, 1), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	w.blank <- nil
	out := &packer{borrow: w.borrow, persistent: driver.Persistent, deliver: func(p *Parcel) {
		select {
		case parcels <- p:
			if !p.Drained { // whoever asked for that is waiting for it
				signal(ready)
			}
		case <-w.stop:
		}
	}}
	go w.run(newPlanner(out, driver, limit))
	return w
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (w *Worker) borrow() *Crate {
	select {
	case crate := <-w.crates:
		return crate
	case <-w.stop:
		return &Crate{Bytes: make([]byte, CrateBytes)} // nobody will read it
	}
}

// Lend hands over a mapped crate that GL no longer reads.
func (w *Worker) Lend(crate *Crate) { w.crates <- crate }

// Queue adds a change.
func (w *Worker) Queue(change scene.Apply) { w.order(order{change: change}) }

// Drain asks for a parcel that is Drained, after all that has been queued and shown.
func (w *Worker) Drain() { w.order(order{drain: true}) }

// Reset releases all that has been queued, and counts changes from nothing again.
func (w *Worker) Reset() { w.order(order{reset: true}) }

func (w *Worker) order(o order) {
	w.mu.Lock()
	w.inbox = append(w.inbox, o)
	w.mu.Unlock()
	signal(w.wake)
}

// Show says what a view samples, in place of any earlier view. It does nothing while
// the Worker has yet to take the last.
func (w *Worker) Show(wants []draw.Want) {
	select {
	case buffer := <-w.blank:
		w.sights <- append(buffer[:0], wants...)
		signal(w.wake)
	default:
	}
}

// Stop returns once nothing writes to any crate. Call it once.
func (w *Worker) Stop() {
	close(w.stop)
	<-w.stopped
}

func (w *Worker) run(p *planner) {
	defer close(w.stopped)
	var orders []order
	for {
		if p.out.Busy || len(p.textures.blurred) > 0 {
			signal(w.wake)
		}
		select {
		case <-w.wake:
		case <-w.stop:
			return
		}
		w.mu.Lock()
		orders, w.inbox = w.inbox, orders[:0]
		w.mu.Unlock()
		if hurried := w.round(p, orders); !hurried {
			time.Sleep(linger)
		}
		clear(orders)
	}
}

// round carries out some orders, and then a share of the work that can wait.
func (w *Worker) round(p *planner, orders []order) (hurried bool) {
	due, landComes := p.out.Busy, false
	for _, o := range orders {
		due, hurried = !o.drain, o.drain
		switch {
		case o.reset:
			p.reset()
		case o.drain:
			p.grounds.catchUp(true)
			for w.look(p); len(p.textures.blurred) > 0; {
				p.textures.sharpen()
			}
			p.out.Drained = true
			p.out.send()
		default:
			_, isPut := o.change.(scene.Put)
			landComes = landComes || isPut
			p.apply(o.change)
		}
	}
	if due {
		p.grounds.catchUp(!landComes)
		p.out.send()
	}
	w.look(p)
	p.textures.sharpen()
	return hurried || len(p.textures.blurred) > 0
}

func (w *Worker) look(p *planner) {
	select {
	case wants := <-w.sights:
		p.textures.see(wants)
		w.blank <- wants
	default:
	}
}
