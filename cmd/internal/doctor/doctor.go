// Package doctor checks what the client needs of a machine, and says how to mend
// what it finds. A check changes nothing, and its words are fit for a bug report.
package doctor

import (
	"fmt"
	"strings"
)

// Status is how a check came out.
type Status string

// The statuses. Only a Fault has to be mended.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Fault   Status = "fault"
)

// Check is the outcome of looking at one thing.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Found  string `json:"found"`
	Mend   string `json:"mend,omitzero"`
}

// Checks is a whole examination.
type Checks []Check

// Err names the checks that found a fault, if any did.
func (checks Checks) Err() error {
	var names []string
	for _, c := range checks {
		if c.Status == Fault {
			names = append(names, c.Name)
		}
	}
	if names == nil {
		return nil
	}
	return fmt.Errorf("these need mending: %s", strings.Join(names, ", "))
}

func (checks Checks) String() string {
	var text strings.Builder
	for _, c := range checks {
		said := strings.TrimSpace(c.Found + "\n" + c.Mend)
		fmt.Fprintf(&text, "%-7s  %-9s  %s\n", c.Status, c.Name, strings.ReplaceAll(said, "\n", "\n"+strings.Repeat(" ", 20)))
	}
	return text.String()
}
