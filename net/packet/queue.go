package packet

// Queue says which part of the receiver a message is for. The retail client
// discards a message that comes on the wrong one.
type Queue uint16

// The queues in use.
const (
	QueueControl Queue = 2  // to the server: questions about objects
	QueueActions Queue = 3  // to the server: what the player does
	QueueLogon   Queue = 4  // to the server: entering and leaving the world; to the client: chat rooms
	QueueDats    Queue = 5  // both ways: the DAT interrogation
	QueueUI      Queue = 9  // to the client: text, lists and the player's own state
	QueueObjects Queue = 10 // to the client: the objects of the world
)
