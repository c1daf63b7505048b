package msg

import "acdream/actors/runtime/kernel"

// Client is one of the two that a scenario of explore may have. Any other run has only the first.
type Client uint8

// The clients.
const (
	FirstClient Client = iota
	// Partner has actors and edges of its own, and shares Clock and Server.
	Partner
)

// Clients lists both.
var Clients = [...]Client{FirstClient, Partner}

// maxPartnerWorkers is how many addresses the partner has for Dat's workers, and for Pak's.
const maxPartnerWorkers = 16

// partnerAddresses pairs runs of the first client's addresses with the partner's. Journals store these numbers.
var partnerAddresses = [...]struct{ first, partner, count kernel.Address }{
	{Control, 5, Socket - Control + 1},
	{World, 16, Server - World},
	{firstDatWorker, 32, maxPartnerWorkers},
	{firstPakWorker, 48, maxPartnerWorkers},
}

// Address turns an address as the client's actors know it into the run's, and the run's back again.
func (c Client) Address(a kernel.Address) kernel.Address {
	if c == FirstClient {
		return a
	}
	for _, run := range partnerAddresses {
		switch {
		case a >= run.first && a < run.first+run.count:
			return a - run.first + run.partner
		case a >= run.partner && a < run.partner+run.count:
			return a - run.partner + run.first
		}
	}
	return a
}

// Local returns a step of the run with the addresses that the client's actors know.
func (c Client) Local(e kernel.Envelope) kernel.Envelope {
	if c == FirstClient {
		return e
	}
	return e.Renamed(c.Address)
}

// ClientOf returns whose a message between two addresses is. The server's ticks count as the first client's.
func ClientOf(from, to kernel.Address) Client {
	if isPartners(from) || isPartners(to) {
		return Partner
	}
	return FirstClient
}

func isPartners(a kernel.Address) bool {
	for _, run := range partnerAddresses {
		if a >= run.partner && a < run.partner+run.count {
			return true
		}
	}
	return false
}
