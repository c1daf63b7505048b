package journal

import (
	"fmt"
	"io"

	"acdream/actors/runtime/kernel"
)

// Writer records a run that has one goroutine, such as a sim.Sim. It has no
// clock, so the same run gives the same bytes; its wall time is logical time.
type Writer struct {
	out     io.Writer
	encoder encoder
	framer  framer
	steps   kernel.Step
	written int64
	err     error
}

// NewWriter starts a journal. Close reports any error.
func NewWriter(out io.Writer, vocabulary kernel.Vocabulary, header ProgramHeader) *Writer {
	w := &Writer{out: out, encoder: newEncoder(vocabulary)}
	var data []byte
	data, w.err = w.framer.begin(header)
	w.write(data)
	return w
}

// Delivered implements kernel.Recorder.
func (w *Writer) Delivered(in kernel.Envelope) kernel.Step {
	w.steps++
	if w.err != nil {
		return w.steps
	}
	tick, _ := in.Message.(kernel.Tick)
	w.err = w.encoder.deliver(delivery{Envelope: in, wall: tick.Now})
	if w.encoder.closedBytes > 0 {
		w.Flush()
	}
	return w.steps
}

// Faulted implements kernel.Recorder.
func (w *Writer) Faulted(step kernel.Step, fault kernel.Fault) {
	if w.err == nil {
		w.encoder.fault(step, fault)
	}
}

// Timed implements kernel.Timer.
func (w *Writer) Timed(step kernel.Step, timing kernel.Timing) {
	if w.err == nil {
		w.encoder.timing(step, timing)
	}
}

// Copy adds the next step as another journal has it, with its fault and its wall time.
func (w *Writer) Copy(e Entry) {
	w.steps++
	if e.Fault != (kernel.Fault{}) {
		w.Faulted(w.steps, e.Fault)
	}
	w.encoder.step(&e)
	if w.encoder.closedBytes > 0 {
		w.Flush()
	}
}

// Flush writes out all steps so far.
func (w *Writer) Flush() {
	for _, c := range w.encoder.take() {
		w.write(w.framer.append(nil, c))
	}
}

// Close ends the journal, and returns the first error that there was. It does
// not close what the journal is written to.
func (w *Writer) Close() error {
	w.Flush()
	w.write(w.framer.end(nil, ""))
	if w.err != nil {
		return fmt.Errorf("writing the journal: %w", w.err)
	}
	return nil
}

func (w *Writer) write(data []byte) {
	w.written += int64(len(data))
	if w.err == nil && w.written > MaxBytes {
		w.err = fmt.Errorf("it would pass %d bytes", int64(MaxBytes))
	}
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
}
