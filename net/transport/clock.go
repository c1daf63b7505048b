package transport

import "time"

// serverClock carries the server's clock on from its last reading.
type serverClock struct {
	reading float64
	readAt  time.Duration
}

// ServerTime returns the server's clock in seconds, or zero if none has been
// seen. It decides the time of day in the world.
func (c *serverClock) ServerTime(now time.Duration) float64 {
	if c.reading == 0 {
		return 0
	}
	return c.reading + float64((now - c.readAt).Seconds())
}

func (c *serverClock) setClock(now time.Duration, seconds float64) {
	if seconds >= 0 && seconds < 1<<40 { // and so not NaN
		c.reading, c.readAt = max(seconds, 1e-9), now
	}
}
