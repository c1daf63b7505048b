package startup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	mathrand "math/rand/v2"
	"path/filepath"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/recording"
	"acdream/content/dat"
	"acdream/content/gamefiles"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/server"
	"acdream/net/server/island"
	"acdream/net/server/saves"
	"acdream/net/udp"
)

// ServerConfig describes a practice server for open DATs. Only the built-in world has a population.
func ServerConfig(at gamefiles.Location, dats *dat.Set, log func(line string)) (server.Config, error) {
	config, err := server.ConfigFor(dats, log)
	config.Seed = mathrand.Uint64()
	if at.BuiltIn() {
		config.Population = island.Population(worldgen.NewAtlas(0))
	}
	return config, err
}

// Practice is a client's own practice server.
type Practice struct {
	// Account enters its world.
	Account client.Account
	runner  *server.Runner
	save    *saves.File // or nil
}

// SaveDir returns the folder in which the built-in game is kept.
func SaveDir() (string, error) {
	journals, err := recording.DefaultDir()
	return filepath.Join(filepath.Dir(journals), "island"), err
}

// StartPractice starts the practice server on loopback. With Keep, its
// characters are those of the last such run, and are saved. The caller closes it.
func (c *Content) StartPractice(ctx context.Context, options Options, log *zap.Logger) (*Practice, error) {
	p := &Practice{Account: client.Account{Name: cmp.Or(options.Name, "wanderer"), Password: rand.Text(), Enter: !options.ChooseCharacter || options.Character != ""}}
	config, err := ServerConfig(c.Location, c.DATs, func(line string) { log.Named("server").Debug("event", zap.String("line", line)) })
	config.Owner = packet.Login{Account: string(message.Windows1252(p.Account.Name)), Password: packet.Password(p.Account.Password)}
	if !p.Account.Enter {
		config.Characterless = []string{p.Account.Name}
	}
	if err == nil && options.Keep {
		err = p.openSave(&config, log)
	}
	if err == nil {
		p.runner, err = server.Start(ctx, config, udp.Address{}, udp.Faults{})
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	p.Account.Server = p.runner.Address()
	return p, nil
}

// openSave lets a second window play too, with a character of its own that is not kept.
func (p *Practice) openSave(config *server.Config, log *zap.Logger) error {
	dir, err := SaveDir()
	if err != nil {
		return err
	}
	save, err := saves.Open(dir)
	switch {
	case errors.Is(err, saves.ErrInUse):
		log.Warn("this game starts afresh, and is not saved", zap.Error(err))
		config.Notice = "Another window is playing your saved game. This one is not saved."
	case err != nil:
		return err
	default:
		p.save, config.Store = save, save
	}
	return nil
}

// Close stops the server, which saves once more.
func (p *Practice) Close() (err error) {
	if p.runner != nil {
		err = p.runner.Close()
	}
	if p.save != nil {
		err = errors.Join(err, p.save.Close())
	}
	return err
}
