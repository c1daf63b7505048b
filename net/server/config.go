package server

import (
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/rules"

	"acdream/content/dat"
	"acdream/content/landblock"
	"acdream/content/sky"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/server/realm"
)

// ACELogOffDelay is how long ACE takes to answer a log-off.
const ACELogOffDelay = 6 * time.Second

// Config describes a server. The zero value is a flat, empty world that takes any DATs.
type Config struct {
	realm.Config
	Seed uint64
	// Dats lists the iterations that a client's DATs must have.
	Dats []message.DatVersion
	// PatchFrom, if set, is the DATs that Dats describes. Older ones are then patched, and not refused.
	PatchFrom *dat.Set
	// PatchOnly, if set, is all the records that a patch brings or purges, as of the last iteration.
	PatchOnly map[message.DatFile][]id.Record
	// Clock is the world's clock in seconds at time zero. It decides the time of day.
	Clock float64
	// Banned and Characterless name accounts that are refused, and that get no character.
	Banned, Characterless []string
	// Store, if set, keeps the accounts and characters.
	Store Store
	// Owner is for a server that a client starts for itself: the account has this password, whatever the Store says.
	Owner packet.Login
	// Log, if set, is told of logins, departures and faults.
	Log func(line string)
}

// ConfigFor returns the Config of an empty world on a set of DATs, which must
// stay open: their land, their rules, their iterations, and a clock at nine in the morning.
// It may serve many servers on one goroutine. log may be nil.
func ConfigFor(set *dat.Set, log func(line string)) (Config, error) {
	const morning = 9.0 / 24
	loader, err := landblock.NewLoader(set)
	if err != nil {
		return Config{}, err
	}
	tables, err := rules.Load(set)
	if err != nil {
		return Config{}, err
	}
	return Config{
		Config: realm.Config{Land: realm.NewLand(loader, log), Tables: tables, DATs: set},
		Clock:  sky.Seconds(loader.Region(), morning),
		Log:    log,
		// As on a stock ACE, the high-res file is not checked.
		Dats: slices.DeleteFunc(message.VersionsOf(set), func(v message.DatVersion) bool { return v.File == message.DatHighRes }),
	}, nil
}

func (c *Config) log(line string) {
	if c.Log != nil {
		c.Log(line)
	}
}
