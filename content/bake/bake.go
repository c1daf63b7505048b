// Package bake makes a pak from the DATs, and opens one at start-up.
//
// The same DATs and the same build give the same bytes, however many workers
// share the job. The old pak stays whole until the new one is.
package bake

import (
	"context"
	"errors"
	"os"
	"runtime"
	"runtime/debug"

	"acdream/content/dat"
	"acdream/content/extract"
	"acdream/content/fingerprint"
	"acdream/content/id"
	"acdream/content/pak"
)

// Options adjust a bake. The zero Options are the usual ones. The functions may
// be nil, and are called on the caller's goroutine.
type Options struct {
	Workers  int  // 0 for one on each core
	Force    bool // replace even a file that is not one of our paks
	Progress func(done, total int)
	Waiting  func() // another bake of the same pak has to end first
}

// Failure is a record that was left out, or baked without some part of it.
type Failure struct {
	ID      id.Record `json:"id"`
	Error   string    `json:"error"`
	Skipped bool      `json:"skipped"` // nothing of it was baked
}

// Result describes a new pak.
type Result struct {
	Path string `json:"path"`
	pak.Info
	Failures []Failure `json:"failures"`

	source pak.Source
}

// Bake writes the pak of some DATs to path.
func Bake(ctx context.Context, dats *dat.Set, path string, options Options) (result *Result, err error) {
	t, err := claim(ctx, path, options.Waiting)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, t.release()) }()
	result, err = write(ctx, dats, t, options)
	return result, pak.Explain(err, dats.Dir(), path)
}

// Open opens the pak at path for play with some DATs. If it is missing, stale or
// damaged, Open bakes it when mend is set, and otherwise returns an error that
// says how to. The Result is nil unless there was a bake.
func Open(ctx context.Context, dats *dat.Set, path string, mend bool, options Options) (*pak.Reader, *Result, error) {
	source, err := fingerprint.Of(dats)
	if err != nil {
		return nil, nil, err
	}
	r, err := pak.OpenFor(path, source)
	if !mend || !pak.Mendable(err) {
		return r, nil, pak.Explain(err, dats.Dir(), path)
	}
	t, err := claim(ctx, path, options.Waiting)
	if err != nil {
		return nil, nil, err
	}
	// Another client may have mended it meanwhile.
	var result *Result
	r, err = pak.OpenFor(path, source)
	if pak.Mendable(err) {
		result, err = write(ctx, dats, t, options)
		if err == nil {
			r, err = pak.OpenFor(path, result.source)
		}
	}
	if releaseErr := t.release(); releaseErr != nil && err == nil {
		return nil, nil, errors.Join(releaseErr, r.Close())
	}
	return r, result, pak.Explain(err, dats.Dir(), path)
}

func write(ctx context.Context, dats *dat.Set, t *target, options Options) (*Result, error) {
	if err := t.mayReplace(dats, options.Force); err != nil {
		return nil, err
	}
	// The pak must name the bytes that it is made of, and not those that were once remembered.
	source, err := fingerprint.Afresh(dats)
	if err != nil {
		return nil, err
	}
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0)
	}
	j := &job{Options: options, ctx: ctx, dats: dats, extractor: extract.New(dats), failures: []Failure{}}
	result := &Result{Path: t.path, source: source}
	err = t.replace(func(file *os.File) (err error) {
		j.out = pak.NewWriter(file, source, build())
		result.Info, err = j.run()
		if err != nil {
			return err
		}
		now, err := fingerprint.Of(dats)
		if err == nil && now != source {
			return errors.New("the DATs were changed during the bake; bake again once they are whole")
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	result.Failures = j.failures
	return result, nil
}

func build() string {
	name := "acdream"
	if info, ok := debug.ReadBuildInfo(); ok {
		name += " " + info.Main.Version + " " + info.GoVersion
	}
	return name + " " + runtime.GOOS + "/" + runtime.GOARCH
}
