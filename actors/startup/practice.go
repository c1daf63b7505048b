package startup

import (
	"cmp"
	"context"
	"crypto/rand"
	mathrand "math/rand/v2"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/content/dat"
	"acdream/content/gamefiles"
	"acdream/content/worldgen"
	"acdream/net/server"
	"acdream/net/server/realm"
	"acdream/net/udp"
)

// ServerConfig describes a practice server for open DATs. Only the built-in world has a population.
func ServerConfig(at gamefiles.Location, dats *dat.Set, log func(line string)) (server.Config, error) {
	config, err := server.ConfigFor(dats, log)
	config.Seed = mathrand.Uint64()
	if at.BuiltIn() {
		config.Population = realm.Builtin(worldgen.NewAtlas(0))
	}
	return config, err
}

// StartPractice starts the practice server on loopback, and returns an account that enters
// its world. name may be empty. The caller closes the server.
func (c *Content) StartPractice(ctx context.Context, name string, log *zap.Logger) (*server.Runner, *client.Account, error) {
	log = log.Named("server")
	config, err := ServerConfig(c.Location, c.DATs, func(line string) { log.Debug("event", zap.String("line", line)) })
	if err != nil {
		return nil, nil, err
	}
	running, err := server.Start(ctx, config, udp.Address{}, udp.Faults{})
	if err != nil {
		return nil, nil, err
	}
	return running, &client.Account{Server: running.Address(), Name: cmp.Or(name, "wanderer"), Password: rand.Text(), Enter: true}, nil
}
