package output

import (
	"fmt"
	"path/filepath"
	"strings"
)

// Plan is the files that one command will read and write. It refuses, before the
// work starts, an output that would fail or would destroy another of them.
// The zero Plan is empty.
type Plan struct {
	inputs []string
	// outputs go by their last name in lower case, so that a long script is quick to check.
	outputs map[string][]planned
}

type planned struct{ path, kind string }

// Reads adds a file that no output added later may replace.
func (p *Plan) Reads(path string) { p.inputs = append(p.inputs, path) }

// Writes adds an output. Two of one kind may name the same file, and the later one stays.
func (p *Plan) Writes(kind Kind, path string) error {
	if IsStream(path) {
		return nil
	}
	for _, input := range p.inputs {
		if Same(input, path) {
			return fmt.Errorf("writing %s would destroy the file that is being read: choose another name", path)
		}
	}
	name := strings.ToLower(filepath.Base(Resolve(path)))
	for _, other := range p.outputs[name] {
		if !Same(other.path, path) {
			continue
		}
		if other.kind == kind.Name {
			return nil
		}
		return fmt.Errorf("%s and %s are one file, which cannot be both %s and %s", other.path, path, other.kind, kind.Name)
	}
	if p.outputs == nil {
		p.outputs = map[string][]planned{}
	}
	p.outputs[name] = append(p.outputs[name], planned{path, kind.Name})
	return kind.Check(path)
}
