package journal

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
)

type typeName struct{ name, detail string }

// encoder turns deliveries into the bodies of chunks.
type encoder struct {
	vocabulary *kernel.Vocabulary
	inputNames map[reflect.Type]string

	steps kernel.Step
	time  time.Duration
	wall  int64 // microseconds
	types map[typeName]int
	seqs  map[kernel.Address]uint64

	timed kernel.Step // the last that was given a timing

	stepBody, faultBody, timingBody []byte
	closed                          []chunk
	closedBytes                     int
}

func newEncoder(vocabulary kernel.Vocabulary) encoder {
	names := map[reflect.Type]string{reflect.TypeFor[kernel.Tick](): tickName}
	for name, m := range vocabulary.Inputs {
		names[reflect.TypeOf(m)] = name
	}
	return encoder{vocabulary: &vocabulary, inputNames: names, types: map[typeName]int{}, seqs: map[kernel.Address]uint64{}}
}

// delivery is a step that has yet to be encoded.
type delivery struct {
	kernel.Envelope
	wall     time.Duration
	digest   uint64
	digested bool // or else the encoder takes the digest
}

func (c *encoder) summarise(d delivery) (Entry, error) {
	e := outline(c.vocabulary, d.Envelope)
	if e.IsInput() {
		return c.withPayload(e, d.Message)
	}
	e.Digest = d.digest
	if !d.digested {
		e.Digest = digest.Of(d.Message)
	}
	return e, nil
}

func (c *encoder) withPayload(e Entry, m kernel.Message) (Entry, error) {
	name, listed := c.inputNames[reflect.TypeOf(m)]
	if !listed {
		return e, fmt.Errorf("%s sent %s, which is not among the vocabulary's inputs", c.vocabulary.NameOf(e.From), e.Type)
	}
	payload, err := payloadEncoding.Marshal(m)
	if err != nil {
		return e, fmt.Errorf("storing %s: %w", name, err)
	}
	if len(payload) > maxPayload {
		return e, fmt.Errorf("%s takes %d bytes, and an input may take %d", name, len(payload), maxPayload)
	}
	e.Type, e.Payload = name, payload
	return e, nil
}

func (c *encoder) deliver(d delivery) error {
	e, err := c.summarise(d)
	if err != nil {
		return err
	}
	if tick, ok := d.Message.(kernel.Tick); ok && e.IsInput() {
		e.Time = tick.Now
	}
	e.Wall = d.wall
	c.step(&e)
	return nil
}

func (c *encoder) step(e *Entry) {
	c.steps++
	c.time = max(c.time, e.Time)
	out := binary.AppendUvarint(c.stepBody, uint64(e.From))
	out = binary.AppendUvarint(out, uint64(e.To))
	name := typeName{e.Type, e.Detail}
	if index, ok := c.types[name]; ok {
		out = binary.AppendUvarint(out, uint64(index))
	} else {
		out = appendText(appendText(binary.AppendUvarint(out, uint64(len(c.types))), e.Type), e.Detail)
		c.types[name] = len(c.types)
	}
	out = binary.AppendVarint(out, int64(e.Seq-c.seqs[e.From]))
	c.seqs[e.From] = e.Seq
	passed := max(e.Wall.Microseconds()-c.wall, 0)
	c.wall += passed
	out = appendSubject(binary.AppendUvarint(out, uint64(passed)), e.Subject)
	if e.IsInput() {
		out = append(binary.AppendUvarint(out, uint64(len(e.Payload))), e.Payload...)
	} else {
		out = le.AppendUint64(binary.AppendUvarint(out, uint64(c.steps-e.Cause)), e.Digest)
	}
	c.stepBody = out
	if len(out) >= chunkTarget {
		c.closeChunks()
	}
}

func appendText(out []byte, text string) []byte {
	text = clip(text)
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

func appendSubject(out []byte, s kernel.Subject) []byte {
	flags := len(out)
	out = append(out, 0)
	if s.HasPlace {
		out[flags] |= hasPlace
		out = le.AppendUint16(out, s.Place)
	}
	if s.Thing != 0 {
		out[flags] |= hasThing
		out = le.AppendUint32(out, s.Thing)
	}
	return out
}

func (c *encoder) fault(step kernel.Step, fault kernel.Fault) {
	var panicked byte
	if fault.Panic {
		panicked = 1
	}
	out := append(binary.AppendUvarint(c.faultBody, uint64(step)), panicked, fault.Read.Outcome)
	c.faultBody = appendText(out, fault.Read.Reason)
	if len(c.faultBody) >= chunkTarget {
		c.closeChunks()
	}
}

// closeChunks puts the faults first: wherever the file is then cut, no step is
// left in it whose cause has lost its fault.
func (c *encoder) closeChunks() {
	c.closeChunk(faultsChunk, &c.faultBody)
	c.closeChunk(stepsChunk, &c.stepBody)
	c.closeChunk(timingsChunk, &c.timingBody)
}

func (c *encoder) closeChunk(kind chunkKind, body *[]byte) {
	if len(*body) > 0 {
		c.closed = append(c.closed, chunk{frame: frame{Kind: kind, Steps: c.steps, Time: c.time}, body: *body})
		c.closedBytes += len(*body)
		*body = make([]byte, 0, len(*body))
	}
}

// take hands over all that has been encoded.
func (c *encoder) take() []chunk {
	c.closeChunks()
	chunks := c.closed
	c.closed, c.closedBytes = nil, 0
	return chunks
}

var compressor = sync.OnceValue(func() *zstd.Encoder {
	// The only errors are for options that make no sense.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithWindowSize(chunkTarget))
	return encoder
})

// framer turns chunks into the bytes of a file.
type framer struct{ last frame }

func (f *framer) begin(header ProgramHeader) ([]byte, error) {
	body, err := json.Marshal(header)
	if err != nil {
		return nil, fmt.Errorf("storing the journal's header: %w", err)
	}
	if len(body) > maxBody {
		return nil, fmt.Errorf("the journal's header takes %d bytes, and may take %d", len(body), maxBody)
	}
	return f.append(le.AppendUint32([]byte(magic), Format), chunk{frame: frame{Kind: headerChunk}, body: body}), nil
}

// end appends the last chunk. reason is empty if the journal holds the whole run.
func (f *framer) end(out []byte, reason string) []byte {
	return f.append(out, chunk{frame: frame{Kind: endChunk}, body: []byte(clip(reason))})
}

func (f *framer) append(out []byte, c chunk) []byte {
	if c.Kind != stepsChunk {
		c.Steps, c.Time = f.last.Steps, f.last.Time
	}
	if c.Kind != headerChunk {
		c.Index = f.last.Index + 1
	}
	start := len(out)
	out = append(out, make([]byte, frameSize)...)
	if c.Kind.compressed() {
		out = compressor().EncodeAll(c.body, out)
	} else {
		out = append(out, c.body...)
	}
	head, body := out[start:start+frameSize], out[start+frameSize:]
	c.Stored, c.Inflated, c.BodyCRC = uint32(len(body)), uint32(len(c.body)), checksum(body)
	_, _ = binary.Encode(head, le, c.frame) // a frame has exactly this size
	le.PutUint32(head[frameSize-4:], checksum(head[:frameSize-4]))
	f.last = c.frame
	return out
}
