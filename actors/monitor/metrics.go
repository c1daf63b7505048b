package monitor

import (
	"maps"
	"strings"
	"sync"

	"github.com/prometheus/client_golang/prometheus"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/runtime/host"
)

var (
	byActor = []string{"actor"}

	clientsDesc  = prometheus.NewDesc("acdream_clients", "Clients that are running.", nil, nil)
	objectsDesc  = prometheus.NewDesc("acdream_objects", "Live objects, as of the last frame.", nil, nil)
	sentDesc     = prometheus.NewDesc("acdream_sent_bytes_total", "Bytes that have been sent to servers.", nil, nil)
	receivedDesc = prometheus.NewDesc("acdream_received_bytes_total", "Bytes that have come from servers.", nil, nil)
	latencyDesc  = prometheus.NewDesc("acdream_latency_milliseconds", "The mean of the bots' last times for an answer of the server's.", nil, nil)
	parkedDesc   = prometheus.NewDesc("acdream_objects_parked", "Live objects whose landblock is not loaded.", nil, nil)
	depthDesc    = prometheus.NewDesc("acdream_mailbox_depth", "Messages that are waiting or in hand.", byActor, nil)
	deepestDesc  = prometheus.NewDesc("acdream_mailbox_deepest", "The most that any one mailbox has held.", byActor, nil)
	handledDesc  = prometheus.NewDesc("acdream_messages_total", "Messages that have been handled.", byActor, nil)
	panicsDesc   = prometheus.NewDesc("acdream_panics_total", "Handlers that have panicked.", byActor, nil)
)

// loads sums the actors of one kind, such as "dat-worker", so that a thousand guests are one series.
type loads map[string]host.Load

func (l loads) add(c *client.Client) {
	for address, load := range c.Host().Loads() {
		kind := strings.TrimRight(msg.AddressName(address), "-0123456789")
		sum := l[kind]
		l[kind] = host.Load{
			Depth: sum.Depth + load.Depth, Deepest: max(sum.Deepest, load.Deepest),
			Handled: sum.Handled + load.Handled, Panics: sum.Panics + load.Panics,
		}
	}
}

// clients reads the actors' own counters when it is scraped, so it costs a handler nothing.
type clients struct {
	mu             sync.Mutex
	running        map[*client.Client]bool
	sent, received int64 // by those that have ended
	ended          loads // keeps the totals from falling
}

func newClients() *clients { return &clients{running: map[*client.Client]bool{}, ended: loads{}} }

func (cs *clients) add(c *client.Client) (release func()) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.running[c] = true
	return func() {
		cs.mu.Lock()
		defer cs.mu.Unlock()
		delete(cs.running, c)
		cs.ended.add(c)
		sent, received := c.Traffic()
		cs.sent, cs.received = cs.sent+sent, cs.received+received
	}
}

// Describe implements prometheus.Collector.
func (cs *clients) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{clientsDesc, sentDesc, receivedDesc, latencyDesc, objectsDesc, parkedDesc, depthDesc, deepestDesc, handledDesc, panicsDesc} {
		out <- desc
	}
}

// Collect implements prometheus.Collector.
func (cs *clients) Collect(out chan<- prometheus.Metric) {
	cs.mu.Lock()
	sums, running := maps.Clone(cs.ended), len(cs.running)
	var objects, parked, latency int64
	sent, received := cs.sent, cs.received
	for c := range cs.running {
		sums.add(c)
		out, in := c.Traffic()
		sent, received, latency = sent+out, received+in, latency+c.Latency().Milliseconds()
		all, unseen := c.Objects()
		objects, parked = objects+all, parked+unseen
	}
	cs.mu.Unlock()
	emit := func(desc *prometheus.Desc, kind prometheus.ValueType, value int64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, kind, float64(value), labels...)
	}
	emit(sentDesc, prometheus.CounterValue, sent)
	emit(receivedDesc, prometheus.CounterValue, received)
	emit(latencyDesc, prometheus.GaugeValue, latency/int64(max(1, running)))
	emit(clientsDesc, prometheus.GaugeValue, int64(running))
	emit(objectsDesc, prometheus.GaugeValue, objects)
	emit(parkedDesc, prometheus.GaugeValue, parked)
	for actor, load := range sums {
		emit(depthDesc, prometheus.GaugeValue, load.Depth, actor)
		emit(deepestDesc, prometheus.GaugeValue, load.Deepest, actor)
		emit(handledDesc, prometheus.CounterValue, load.Handled, actor)
		emit(panicsDesc, prometheus.CounterValue, load.Panics, actor)
	}
}
