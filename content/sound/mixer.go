package sound

import "math"

const (
	// Rate is the mix's, in frames a second.
	Rate = 44100
	// MaxVoices is how many sounds can be heard at once.
	MaxVoices = 64

	ceiling = 0.95 // that the limiter keeps every sample under
	// The limiter gives its gain back, and a loop moves towards its volume, by these shares for each frame.
	release, glide = 1.0 / (Rate * 0.2), 1.0 / (Rate * 0.4)
)

// Voice is a Clip as it is to be played.
type Voice struct {
	Clip                  *Clip
	Volume, Pan, Priority float32
	Class                 Class
	Loop                  uint32
}

type playing struct {
	Voice
	at, step    uint64 // frames, with 32 bits of fraction
	level       float32
	left, right float32
}

// weight says which voice gives way to which.
func (v *Voice) weight() float32 {
	if v.Loop != 0 {
		return 3
	}
	return v.Priority + v.Volume
}

// Mixer adds voices up. It allocates nothing, and belongs to one goroutine.
type Mixer struct {
	// Volumes has the player's for each Class.
	Volumes [Classes]float32
	voices  [MaxVoices]playing
	count   int
	squeeze float32 // the share by which the limiter turns all down
}

// NewMixer returns one at full volume.
func NewMixer() *Mixer { return &Mixer{Volumes: [Classes]float32{1, 1, 1}} }

// Play starts a voice. With none free it takes the place of the least of them, if that counts for less.
func (m *Mixer) Play(v Voice) {
	least := 0
	for i := range m.voices[:m.count] {
		if p := &m.voices[i]; v.Loop != 0 && p.Loop == v.Loop {
			p.Volume = v.Volume
			return
		}
		if m.voices[i].weight() < m.voices[least].weight() {
			least = i
		}
	}
	switch {
	case v.Volume == 0 || v.Class >= Classes:
		return
	case m.count < MaxVoices:
		least = m.count
		m.count++
	case m.voices[least].weight() >= v.weight():
		return
	}
	p := playing{Voice: v, step: uint64(v.Clip.Rate) << 32 / Rate, left: sqrt((1 - v.Pan) / 2), right: sqrt((1 + v.Pan) / 2)}
	if v.Loop == 0 {
		p.level = v.Volume
	}
	m.voices[least] = p
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// Stop ends every voice.
func (m *Mixer) Stop() { m.voices, m.count = [MaxVoices]playing{}, 0 }

// Mix fills out with the next frames, left and right in turn.
func (m *Mixer) Mix(out []float32) {
	clear(out)
	for i := 0; i < m.count; {
		if p := &m.voices[i]; p.add(out, m.Volumes[p.Class]/(1<<15)) {
			i++
		} else {
			m.count--
			*p, m.voices[m.count] = m.voices[m.count], playing{}
		}
	}
	for i := 0; i+1 < len(out); i += 2 {
		m.squeeze -= float32(m.squeeze * release)
		if peak := max(out[i], -out[i], out[i+1], -out[i+1]); peak*(1-m.squeeze) > ceiling {
			m.squeeze = 1 - ceiling/peak
		} else if m.squeeze < 1e-6 {
			m.squeeze = 0
		}
		out[i], out[i+1] = out[i]*(1-m.squeeze), out[i+1]*(1-m.squeeze)
	}
}

// add reports whether the voice goes on.
func (p *playing) add(out []float32, scale float32) bool {
	const stride = 128 // frames at one level
	end := uint64(p.Clip.Frames()) << 32
	for len(out) >= 2 {
		if p.at >= end && p.Loop == 0 {
			return false
		}
		p.at %= end
		n := min(len(out)/2, stride, int((end-p.at+p.step-1)/p.step))
		p.level += float32((p.Volume - p.level) * glide * float32(n))
		p.resample(out[:2*n], p.level*p.left*scale, p.level*p.right*scale)
		out = out[2*n:]
	}
	return p.Volume > 0 || p.level > 1e-3
}

// resample draws straight lines between the samples.
func (p *playing) resample(out []float32, left, right float32) {
	samples, at, step, stereo := p.Clip.Samples, p.at, p.step, p.Clip.Channels == 2
	between := func(this, next int, share float32) float32 {
		from, to := float32(samples[this]), float32(samples[min(next, len(samples)-1)])
		return from + float32((to-from)*share)
	}
	for i := 0; i+1 < len(out); i, at = i+2, at+step {
		this, share := int(at>>32), float32(uint32(at))*(1.0/(1<<32))
		var l, r float32
		if stereo {
			l, r = between(2*this, 2*this+2, share), between(2*this+1, 2*this+3, share)
		} else {
			l = between(this, this+1, share)
			r = l
		}
		out[i] += float32(l * left)
		out[i+1] += float32(r * right)
	}
	p.at = at
}
