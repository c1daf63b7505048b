package scenarios

import (
	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
)

// The ways in which the outside world goes wrong.
var (
	slowRead          = explore.FaultKind{Name: "slow reads", OneIn: 12}
	failedRead        = explore.FaultKind{Name: "failed reads", OneIn: 16}
	workerPanic       = explore.FaultKind{Name: "panics of a worker", OneIn: 6}
	ownerPanic        = explore.FaultKind{Name: "panics of Dat, Pak or Streamer", OneIn: 48}
	lateAck           = explore.FaultKind{Name: "late acknowledgements", OneIn: 16}
	lostDatagram      = explore.FaultKind{Name: "lost datagrams", OneIn: 8}
	doubledDatagram   = explore.FaultKind{Name: "doubled datagrams", OneIn: 8}
	reorderedDatagram = explore.FaultKind{Name: "reordered datagrams", OneIn: 3}

	faultKinds = []explore.FaultKind{slowRead, failedRead, workerPanic, ownerPanic, lateAck, lostDatagram, doubledDatagram, reorderedDatagram}
)

// inject decides what goes wrong as an actor handles a message. World and Session
// are spared, because their panics are fatal by design.
func inject(run *explore.Run, next kernel.Envelope) kernel.Fault {
	actor := next.To
	next = msg.ClientOf(next.From, next.To).Local(next)
	switch who := next.To; {
	case who == msg.World, who == msg.Session, who == msg.Server:
	case routine(next) && run.Rand().IntN(16) > 0:
	case who == msg.Streamer, who == msg.Dat, who == msg.Pak:
		return kernel.Fault{Panic: run.DrawFault(ownerPanic)}
	case run.DrawFault(slowRead):
		run.Stall(actor)
	case run.DrawFault(failedRead):
		status := msg.Status{Outcome: msg.Failed, Reason: "injected read error"}
		if next.From == msg.Pak && run.Rand().IntN(2) == 0 {
			status.Outcome = msg.Corrupt
		}
		return kernel.Fault{Read: status.Failure()}
	default:
		return kernel.Fault{Panic: run.DrawFault(workerPanic)}
	}
	return kernel.Fault{}
}

// routine reports whether a message is part of fetching an asset. Nine in ten
// are, and they would draw all the faults.
func routine(e kernel.Envelope) bool {
	_, credit := e.Message.(msg.Credit)
	return credit || e.From == msg.Pak || e.To == msg.Pak
}
