package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"

	"acdream/content/record"
)

// MaxSamples bounds a Clip. It is three minutes of a compact disc.
const MaxSamples = 16 << 20

// Format is the start of a WAVEFORMATEX.
type Format struct {
	Tag, Channels        uint16
	Rate, BytesPerSecond uint32
	BlockAlign, Bits     uint16
}

// The tags.
const (
	PCM = 0x01
	MP3 = 0x55
)

// PCM16 returns the Format of 16-bit samples.
func PCM16(channels uint16, rate uint32) Format {
	return Format{PCM, channels, rate, rate * 2 * uint32(channels), 2 * channels, 16}
}

// Bytes returns it as a Wave holds it.
func (f Format) Bytes() []byte {
	stored, _ := binary.Append(nil, binary.LittleEndian, f) // its size is fixed
	return append(stored, 0, 0)
}

// FormatOf reads a Wave's.
func FormatOf(w *record.Wave) (f Format, err error) {
	if _, err := binary.Decode(w.Format, binary.LittleEndian, &f); err != nil {
		return f, fmt.Errorf("its format has only %d bytes", len(w.Format))
	}
	return f, nil
}

// Clip is a decoded Wave. It is never changed.
type Clip struct {
	Rate, Channels int
	Samples        []int16 // the channels take turns
}

// Frames returns how many samples each channel has.
func (c *Clip) Frames() int { return len(c.Samples) / c.Channels }

// Decode takes PCM of 8 or 16 bits, and MP3.
func Decode(w *record.Wave) (*Clip, error) {
	f, err := FormatOf(w)
	data := w.Data
	if err == nil && f.Tag == MP3 {
		f, data, err = decodeMP3(data)
	}
	switch {
	case err != nil:
		return nil, err
	case f.Tag != PCM || f.Bits != 8 && f.Bits != 16 || f.Channels != 1 && f.Channels != 2 || f.Rate < 1000 || f.Rate > 192_000:
		return nil, fmt.Errorf("acdream cannot play format %#x with %d channels of %d bits at %d Hz", f.Tag, f.Channels, f.Bits, f.Rate)
	case len(data)/int(f.Bits/8) > MaxSamples:
		return nil, fmt.Errorf("it has over %d samples", MaxSamples)
	}
	clip := &Clip{Rate: int(f.Rate), Channels: int(f.Channels), Samples: make([]int16, len(data)/int(f.Bits/8))}
	for i := range clip.Samples {
		if f.Bits == 8 {
			clip.Samples[i] = (int16(data[i]) - 128) << 8
		} else {
			clip.Samples[i] = int16(binary.LittleEndian.Uint16(data[2*i:]))
		}
	}
	if clip.Frames() == 0 {
		return nil, errors.New("it has no samples")
	}
	return clip, nil
}

func decodeMP3(data []byte) (f Format, pcm []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil { // the library indexes by what some damaged frames say
			err = fmt.Errorf("its MP3 is damaged: %v", fault)
		}
	}()
	decoder, err := mp3.NewDecoder(bytes.NewReader(data))
	if err == nil {
		f = PCM16(2, uint32(decoder.SampleRate()))
		pcm, err = io.ReadAll(io.LimitReader(decoder, 2*MaxSamples+2))
	}
	if err != nil {
		return f, nil, fmt.Errorf("its MP3 is damaged: %w", err)
	}
	return f, pcm, nil
}

// WriteWAV writes a Wave as a file, with its samples unchanged.
func WriteWAV(to io.Writer, w *record.Wave) error {
	_, err := to.Write(append(append(wavHeader(w.Format, len(w.Data)), w.Data...), make([]byte, len(w.Data)%2)...))
	return err
}

func wavHeader(format []byte, size int) []byte {
	le, pad := binary.LittleEndian, len(format)%2
	header := le.AppendUint32([]byte("RIFF"), uint32(20+len(format)+pad+size+size%2))
	header = append(le.AppendUint32(append(header, "WAVEfmt "...), uint32(len(format))), format...)
	return le.AppendUint32(append(append(header, make([]byte, pad)...), "data"...), uint32(size))
}
