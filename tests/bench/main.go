// Command bench measures the client at the size of the real game, beside a
// baseline, and prints each target with its figure. docs/performance.md says how
// each is taken.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// The "High" preset of the C# client.
const radius, farRadius = 4, 12

// rounds is how often what takes a moment, or varies much, is measured.
const rounds = 3

// GL belongs to one thread, and on some systems to the first.
func init() { runtime.LockOSThread() }

// bench is one run of the benchmarks.
type bench struct {
	acdream   string // the program
	dir, pak  string // the world
	cache     string // kept between runs
	scratch   string // not kept
	reference time.Duration
	driver    string

	rows []row
}

// row is a line of the table.
type row struct{ what, target, figure, holds string }

type section struct {
	name    string
	measure func(*bench) error
}

var sections = []section{
	{"route", (*bench).route},
	{"cold", (*bench).cold},
	{"running", (*bench).running},
	{"locks", (*bench).locks},
	{"town", (*bench).town},
	{"crowd", (*bench).crowd},
	{"decode", (*bench).decode},
	{"start", (*bench).start},
	{"bake", (*bench).bake},
	{"memory", (*bench).memory},
}

func main() {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	b := &bench{}
	flag.StringVar(&b.acdream, "acdream", "bin/acdream", "the program")
	flag.StringVar(&b.dir, "dat-dir", "", "DATs to measure on (default: a generated world, kept in the cache folder)")
	flag.DurationVar(&b.reference, "datreaderwriter", 0, "the CPU time that DatReaderWriter takes to decode the same files here")
	only := flag.String("only", strings.Join(names, ","), "the sections to run")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this file")
	heap := flag.String("memprofile", "", "write a profile of allocations to this file")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	if flag.NArg() > 0 || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		flag.Usage()
		os.Exit(2)
	}
	if err := errors.Join(b.run(chosen, *profile), writeAllocations(*heap)); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// run goes on past a section that fails. A target that is missed is no error.
func (b *bench) run(chosen []string, profile string) (err error) {
	if err := b.prepare(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if profile != "" {
		file, createErr := os.Create(profile)
		if createErr != nil {
			return createErr
		}
		err = pprof.StartCPUProfile(file)
		defer func() { pprof.StopCPUProfile(); err = errors.Join(err, file.Close()) }()
	}
	for _, s := range sections {
		if !slices.Contains(chosen, s.name) {
			continue
		}
		began := time.Now()
		if failure := s.measure(b); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failure))
		}
		fmt.Fprintf(os.Stderr, "%s took %.0f s\n", s.name, time.Since(began).Seconds())
	}
	return errors.Join(err, b.print())
}

// judge adds a row that has a target.
func (b *bench) judge(what, target string, holds bool, figure string, args ...any) {
	verdict := "NO"
	if holds {
		verdict = "yes"
	}
	b.rows = append(b.rows, row{what, target, fmt.Sprintf(figure, args...), verdict})
}

// note adds a row that has none.
func (b *bench) note(what, figure string, args ...any) {
	b.rows = append(b.rows, row{what: what, figure: fmt.Sprintf(figure, args...)})
}

func (b *bench) print() error {
	fmt.Printf("%s\n%s; %d cores; %s %s/%s; GL: %s\nRadius %d, far radius %d. Pairs of figures are acdream's, then the baseline's.\n\n",
		b.dir, processorName(), runtime.NumCPU(), runtime.Version(), runtime.GOOS, runtime.GOARCH, b.driver, radius, farRadius)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 1, ' ', 0)
	for _, r := range append([]row{{"What", "Target", "Figure", "Holds"}, {"---", "---", "---", "---"}}, b.rows...) {
		if _, err := fmt.Fprintf(table, "| %s\t| %s\t| %s\t| %s\t|\n", r.what, r.target, r.figure, r.holds); err != nil {
			return err
		}
	}
	return table.Flush()
}

// percentile returns the least value that so many in a hundred do not exceed.
func percentile[T cmp.Ordered](values []T, percent int) T {
	return slices.Sorted(slices.Values(values))[max(0, (len(values)*percent+99)/100-1)]
}

func ms(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func megabytes[T int | int64 | uint64](bytes T) float64 { return float64(bytes) / 1e6 }

func ratio[T ~int | ~int64 | ~uint64](x, y T) float64 { return float64(x) / float64(y) }
