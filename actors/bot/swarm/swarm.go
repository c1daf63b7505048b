// Package swarm runs many whole clients in one process, each played by a bot, to load a server.
package swarm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"acdream/actors/bot"
	"acdream/actors/bot/lua"
	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/readcache"
	"acdream/content/patch"
	"acdream/content/rules"
	"acdream/net/udp"
)

const (
	// skipped is how many ticks in a row a client sits out.
	skipped    = 5
	logOffTime = 12 * time.Second
)

// Plan is a swarm, as plain data. Its accounts are Prefix with the numbers from First on.
type Plan struct {
	First, Count     int
	Bot              lua.Source
	Duration, Ramp   time.Duration // the second is within the first
	Server           udp.Address
	Prefix, Password string
	Seed             uint64
}

// Summary is how a swarm went.
type Summary struct {
	Entered int `json:"entered"`
	// Dropped counts the clients that did not enter, lost their connection or had their bot fail.
	Dropped    int            `json:"dropped"`
	Reasons    map[string]int `json:"reasons,omitempty"`
	Actions    int            `json:"actions"`
	Experience int            `json:"experience"`
	// The latency is that of a request which a server answers at once, asked after each second's actions.
	LatencyP50Ms  float64 `json:"latency_p50_ms"`
	LatencyP99Ms  float64 `json:"latency_p99_ms"`
	BytesSent     int64   `json:"bytes_sent"`
	BytesReceived int64   `json:"bytes_received"`
	// Latencies counts the answers by their whole milliseconds, so that summaries add up.
	Latencies map[int]int `json:"latencies_ms"`
}

// Add takes in another's counts.
func (s *Summary) Add(o Summary) {
	s.Entered, s.Dropped, s.Actions, s.Experience = s.Entered+o.Entered, s.Dropped+o.Dropped, s.Actions+o.Actions, s.Experience+o.Experience
	s.BytesSent, s.BytesReceived = s.BytesSent+o.BytesSent, s.BytesReceived+o.BytesReceived
	s.Reasons, s.Latencies = added(s.Reasons, o.Reasons), added(s.Latencies, o.Latencies)
	s.LatencyP50Ms, s.LatencyP99Ms = s.percentile(50), s.percentile(99)
}

func added[K comparable](to, more map[K]int) map[K]int {
	if to == nil {
		to = map[K]int{}
	}
	for key, n := range more {
		to[key] += n
	}
	return to
}

func (s *Summary) percentile(share int) float64 {
	left := 0
	for _, n := range s.Latencies {
		left += n * share
	}
	for _, ms := range slices.Sorted(maps.Keys(s.Latencies)) {
		if left -= 100 * s.Latencies[ms]; left <= 0 {
			return float64(ms)
		}
	}
	return 0
}

// Run plays a plan to its end. with gives each client's content, log and watcher.
func Run(ctx context.Context, plan Plan, with client.Options) (total Summary) {
	with.ReadCache, with.SkipFrames, with.Workers = readcache.New(), skipped, 1
	with.View = msg.Configure{Radius: 1, FOV: 60, Unwatched: true}
	playing, end := context.WithTimeout(ctx, plan.Duration)
	defer end()
	var clients sync.WaitGroup
	var mu sync.Mutex
	for n := range plan.Count {
		clients.Go(func() {
			m := &member{plan: plan, number: plan.First + n, Summary: Summary{Latencies: map[int]int{}}}
			select {
			case <-time.After(plan.Ramp * time.Duration(n) / time.Duration(plan.Count)):
			case <-playing.Done():
			}
			err := m.play(playing, with)
			if m.Entered == 0 && playing.Err() != nil {
				err = errors.New("it had not entered when the time was up")
			}
			if err != nil && !errors.Is(err, playing.Err()) {
				m.Dropped, m.Reasons = 1, map[string]int{err.Error(): 1}
			}
			mu.Lock()
			defer mu.Unlock()
			total.Add(m.Summary)
		})
	}
	clients.Wait()
	return total
}

// member is one client, and its bot's bot.Game.
type member struct {
	*client.Client
	Summary
	plan   Plan
	number int
}

func (m *member) Do(ctx context.Context, c command.Command) error {
	if _, waits := c.(command.Wait); !waits {
		m.Actions++
	}
	return m.Client.Do(ctx, c)
}

func (m *member) play(ctx context.Context, with client.Options) (err error) {
	b := bot.On(m)
	with.Seed, with.Listen = m.plan.Seed+uint64(m.number), b.Hear
	if m.Client, err = client.Start(with); err != nil {
		return err
	}
	defer func() {
		patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), logOffTime)
		defer cancel()
		left := errors.Join(m.Disconnect(patience), m.Close())
		m.BytesSent, m.BytesReceived = m.Traffic()
		err = cmp.Or(left, err)
	}()
	if err := cmp.Or(m.enter(ctx, with), b.Do(ctx, "settle")); err != nil {
		return err
	}
	m.Entered = 1
	ctx, end := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	watching.Go(func() { end(m.probe(ctx)) })
	watching.Go(func() {
		_, err := m.AwaitSession(ctx, msg.AtCharacterList)
		end(cmp.Or(err, errors.New("the server logged it off")))
	})
	had := b.Me().XP
	err = m.plan.Bot.Run(ctx, b, lua.Quiet{}, with.Seed)
	m.Experience = max(0, b.Me().XP-had)
	end(nil)
	watching.Wait()
	return err
}

// probe times a ping each second. It goes through the same queues as the bot's actions.
func (m *member) probe(ctx context.Context) error {
	for {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil
		}
		if m.View().Player.InPortalSpace {
			continue
		}
		began := time.Now()
		if err := m.Client.Do(ctx, command.Order{Topic: command.Ping, Number: 1}); ctx.Err() != nil {
			return nil //nolint:nilerr // the end of the run is what cut the ping short
		} else if err != nil && !errors.As(err, new(command.Failure)) {
			return err
		}
		took := time.Since(began)
		m.Latencies[int(took.Milliseconds())]++
		m.NoteLatency(took)
	}
}

// enter makes a character for an account that has none, in each of the starting towns in turn.
func (m *member) enter(ctx context.Context, with client.Options) error {
	if err := m.Connect(ctx, client.Account{Server: m.plan.Server, Name: m.plan.Account(m.number), Password: m.plan.Password}); err != nil {
		return err
	}
	state, err := m.AwaitSession(ctx, msg.AtCharacterList)
	if err != nil {
		return err
	}
	if len(state.Characters) == 0 {
		tables, err := rules.Load(&patch.View{DATs: with.Content.DATs, Patches: state.Patches})
		draft, errDraft := tables.Choose(rules.Choice{})
		if err := cmp.Or(err, errDraft); err != nil {
			return err
		}
		towns := tables.Towns(&tables.CharGen.Heritages[0])
		draft.Name, draft.Town = m.plan.character(m.number), towns[m.number%len(towns)]
		if _, err := m.EditCharacters(ctx, msg.CreateCharacter{Draft: draft}); err != nil {
			return err
		}
	}
	if err := m.ToSession(msg.Enter{}); err != nil {
		return err
	}
	_, err = m.AwaitSession(ctx, msg.InWorld)
	return err
}

// Account returns the name of one.
func (p Plan) Account(n int) string { return fmt.Sprint(p.Prefix, n) }

// character spells the account in letters, since a name may have no digit.
func (p Plan) character(n int) string {
	return "Bot " + strings.Map(func(r rune) rune {
		switch {
		case r >= '0' && r <= '9':
			return rune("bcdfghjklm"[r-'0'])
		case r >= 'a' && r <= 'z':
			return r
		}
		return -1
	}, strings.ToLower(p.Account(n)))
}
