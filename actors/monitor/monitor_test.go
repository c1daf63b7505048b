package monitor

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"acdream/actors/client"
	"acdream/actors/report"
	"acdream/tests/worlds"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func TestAnAddressWithNoHostIsLoopback(t *testing.T) {
	for text, want := range map[string]string{
		"6060": "127.0.0.1:6060", ":0": "127.0.0.1:0", "[::1]:6060": "[::1]:6060", "localhost:6060": "localhost:6060",
		"localhost": "", ":70000": "", "a:b:c": "", "127.0.0.1:": "",
	} {
		if got, err := ParseAddress(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestItServesProfilesAndTheActorsCounters(t *testing.T) {
	m, err := Start(t.Context(), "127.0.0.1:0")
	check(t, err)
	defer func() { check(t, m.Close()) }()
	browser := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	expect := func(path string, status int, lines ...string) {
		t.Helper()
		response, err := browser.Get("http://" + m.Address().String() + path)
		check(t, err)
		body, err := io.ReadAll(response.Body)
		check(t, err)
		if check(t, response.Body.Close()); response.StatusCode != status {
			t.Errorf("%s gave %s", path, response.Status)
		}
		for _, line := range lines {
			if !strings.Contains(string(body), line) {
				t.Errorf("%s lacks %q", path, line)
			}
		}
	}
	c, err := client.Start(client.Options{Content: worlds.Conformance(t), Workers: 2, Logical: true, Watch: m.Watch})
	check(t, err)
	_, err = c.Report(t.Context(), report.Timing{})
	check(t, err)
	expect("/metrics", http.StatusOK, "\nacdream_clients 1\n", `acdream_mailbox_depth{actor="dat-worker"} 0`, "go_goroutines")
	check(t, c.Close())
	expect("/metrics", http.StatusOK, "\nacdream_clients 0\n", `acdream_messages_total{actor="streamer"} 2`)
	expect("/debug/pprof/goroutine?debug=1", http.StatusOK, "goroutine profile")
	expect("/debug/pprof/cmdline", http.StatusNotFound)
	if _, err := Start(t.Context(), m.Address().String()); err == nil {
		t.Error("a second monitor took the same port")
	}
}
