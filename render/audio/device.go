//go:build cgo || windows || darwin

package audio

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"acdream/content/sound"
)

// A process can open the device only once.
var system = sync.OnceValues(func() (*oto.Context, error) {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: sound.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: 40 * time.Millisecond})
	if err != nil {
		return nil, err
	}
	<-ready
	return device, device.Err()
})

type playing struct{ *oto.Player }

func (p playing) Close() error {
	p.Pause()
	return p.Err()
}

// System is the Device that the system plays on.
func System(stream io.Reader) (io.Closer, error) {
	const ahead = sound.Rate / 20 * 8 // bytes in a twentieth of a second
	device, err := system()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoDevice, err)
	}
	player := device.NewPlayer(stream)
	player.SetBufferSize(ahead)
	player.Play()
	return playing{player}, nil
}
