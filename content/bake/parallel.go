package bake

import "sync"

// aheadPerWorker is how many results each worker may get ahead of the writer. It
// bounds the memory of a bake, and lets the others carry on past one slow item or write.
const aheadPerWorker = 64

// inParallel runs work on each item in parallel. What work returns is then called on
// this goroutine, in the order of the items.
func inParallel[T any](j *job, share int, items []T, work func(T) (finish func() error)) error {
	workers := min(j.Workers, len(items))
	window := min(workers*aheadPerWorker, max(workers, 256))
	// Item i's result passes through results[i%window], which the item before it there has left.
	results := make([]chan func() error, window)
	for i := range results {
		results[i] = make(chan func() error, 1)
	}
	todo := make(chan int, window)
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for i := range todo {
				results[i%window] <- work(items[i])
			}
		})
	}
	defer func() {
		// Taking what is left from the workers lets an early end be a quick one.
		for close(todo); len(todo) > 0; {
			<-todo
		}
		running.Wait()
	}()

	handed := 0
	for i := range items {
		for ; handed < min(i+window, len(items)); handed++ {
			todo <- handed
		}
		if err := j.ctx.Err(); err != nil {
			return err
		}
		if err := (<-results[i%window])(); err != nil {
			return err
		}
		if j.Progress != nil {
			j.Progress(j.progress+share*(i+1)/len(items), allShares)
		}
	}
	j.progress += share
	return nil
}
