package dat

import "acdream/content/id"

// IterationID names the record, in every file, that lists its patches.
const IterationID id.Record = 0xFFFF0001

// maxIterationSize is room for 16,000 separate patches; the game had about 2,000.
const maxIterationSize = 64 << 10

// Iteration is the set of patches that a file has had. Do not change its slices.
type Iteration struct {
	// Count is the number of patches, and what is meant by a file's iteration.
	Count int
	Runs  []Run
	// Raw is the record itself, which is also the form that a server asks for:
	// Count, and then single values or a negated length and a first value.
	Raw []byte
}

// Run is a stretch of patches with consecutive numbers.
type Run struct{ First, Length int32 }

func parseIteration(data []byte) (Iteration, error) {
	if len(data) < 4 || len(data)%4 != 0 || len(data) > maxIterationSize {
		return Iteration{}, Corruptf("an iteration record cannot have %d bytes", len(data))
	}
	// Community tools raise the count and leave the runs alone, so the two need not agree.
	set := Iteration{Count: int(le.Uint32(data)), Raw: data}
	for at := 4; at < len(data); at += 4 {
		word := int32(le.Uint32(data[at:]))
		if word >= 0 {
			// A single value is stored without its sign bit.
			set.Runs = append(set.Runs, Run{word << 1 >> 1, 1})
			continue
		}
		at += 4
		if at == len(data) || -word < 0 {
			return Iteration{}, Corruptf("the run at offset %d is cut short or absurd", at-4)
		}
		set.Runs = append(set.Runs, Run{int32(le.Uint32(data[at:])), -word})
	}
	return set, nil
}

// appendIteration writes even a lone patch as a run. The game stores those under
// three long as single values and reads both forms; ACE and DatReaderWriter read only runs.
func appendIteration(data []byte, runs []Run) []byte {
	var count int32
	for _, run := range runs {
		count += run.Length
	}
	data = le.AppendUint32(data, uint32(count))
	for _, run := range runs {
		data = le.AppendUint32(le.AppendUint32(data, uint32(-run.Length)), uint32(run.First))
	}
	return data
}
