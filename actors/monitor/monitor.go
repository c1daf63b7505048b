// Package monitor serves pprof and Prometheus metrics for the clients of a process.
package monitor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"acdream/actors/client"
)

// Monitor is a running HTTP server.
type Monitor struct {
	address netip.AddrPort
	server  *http.Server
	served  chan error
	clients *clients
}

// ParseAddress reads PORT, :PORT or HOST:PORT. With no host it gives loopback.
func ParseAddress(text string) (string, error) {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	host, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", fmt.Errorf("%.60q is no address: write it as 6060, or 127.0.0.1:6060", strings.TrimPrefix(text, ":"))
	}
	if host == "" {
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

// Start listens on an address that ParseAddress gave, and serves until Close.
func Start(ctx context.Context, address string) (*Monitor, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("serving metrics: %w", err)
	}
	m := &Monitor{address: listener.Addr().(*net.TCPAddr).AddrPort(), served: make(chan error, 1), clients: newClients()}
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.clients, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	// The command line is left out, because it names an account.
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.Handle("GET /{$}", http.RedirectHandler("/debug/pprof/", http.StatusFound))
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	m.server = &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { m.served <- m.server.Serve(listener) }()
	return m, nil
}

// Address returns where the monitor listens.
func (m *Monitor) Address() netip.AddrPort { return m.address }

// Watch adds a client to the metrics until release is called. It suits client.Options.Watch.
func (m *Monitor) Watch(c *client.Client) (release func()) { return m.clients.add(c) }

// Close stops serving, and cuts short any request in progress. Call it once.
func (m *Monitor) Close() error {
	err := m.server.Close()
	if served := <-m.served; !errors.Is(served, http.ErrServerClosed) {
		err = errors.Join(err, served)
	}
	return err
}
