package flood_test

import (
	"context"
	"fmt"

	"acdream/actors/flood"
)

func Example() {
	result, err := flood.Run(context.Background(), flood.Options{Spawns: 5000, Actors: 100, Pattern: "churn"})
	fmt.Println(result.Sent, "sent,", result.Deleted, "deleted,", result.Lost, "lost, error:", err)
	// Output: 5000 sent, 3400 deleted, 0 lost, error: <nil>
}

// Each of these actors is a shepherd, who walks a flock of ten eastwards and
// replaces the oldest sheep at every step.
func Example_ownActor() {
	shepherd := func(int) flood.Actor {
		var flock []flood.Object
		var at flood.Position
		return func(w *flood.World) {
			if flock == nil {
				at = w.Nearby()
			}
			at.X += 3 // past the edge, this is in the next landblock
			for _, sheep := range flock {
				w.Move(sheep, at)
			}
			if flock = append(flock, w.Create(at)); len(flock) > 10 {
				w.Delete(flock[0])
				flock = flock[1:]
			}
		}
	}
	result, err := flood.Run(context.Background(), flood.Options{Spawns: 2000, Actors: 20, Seed: 7, NewActor: shepherd})
	fmt.Println(result.Shown+result.Parked, "alive,", result.Deleted, "deleted, error:", err)
	// Output: 200 alive, 1800 deleted, error: <nil>
}
