package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/importer"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/actors/startup"
	"acdream/content/output"
	"acdream/content/sky"
	"acdream/content/text"
)

// imported is what an import prints.
type imported struct {
	File string `json:"file"`
	importer.Client
	CutFrames int `json:"cut_frames"`
	Objects   int `json:"objects"`
}

// gaps says what the capture lacks, or is empty.
func (i imported) gaps() string {
	var lacks []string
	if i.CutFrames > 0 {
		lacks = append(lacks, fmt.Sprintf("%d of the capture's frames are cut short (capture with no snap length: tcpdump -s 0)", i.CutFrames))
	}
	if i.LostPackets > 0 {
		lacks = append(lacks, fmt.Sprintf("%d of the server's %d packets are lost", i.LostPackets, i.LostPackets+i.Datagrams))
	}
	if lacks == nil {
		return ""
	}
	return strings.Join(lacks, ", and ") + ", so objects and chat may be missing"
}

type importFlags struct {
	output, client string
	bake           bool
}

func importCommand(g *globals) *cobra.Command {
	var f importFlags
	cmd := &cobra.Command{
		Use:   "import CAPTURE -o FILE",
		Short: "Make a journal of a pcap or pcapng capture",
		Long: "Make a journal of a pcap or pcapng capture, so that another client's session replays through acdream.\n" +
			"Only what the server sent is used, so no password is.",
		Example: "  acdream import session.pcapng --dat-dir ~/ac -o session.acj",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			capture, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer capture.Close() //nolint:errcheck // only read
			chosen, err := f.chooseClient(cmd, capture)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if _, err := capture.Seek(0, io.SeekStart); err != nil {
				return fmt.Errorf("a capture is read twice, so it must be a file: %w", err)
			}
			return withContent(cmd, g, f.bake, func(content *startup.Content) error { return f.run(cmd, g, capture, chosen, content) })
		},
	}
	cmd.Flags().VarP(writes(output.Journal, &f.output), "output", "o", "the journal to write")
	cmd.Flags().StringVar(&f.client, "client", "", "ADDRESS:PORT of the client to follow (default: the busiest)")
	addBakeFlag(cmd, &f.bake)
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (f importFlags) chooseClient(cmd *cobra.Command, capture *os.File) (imported, error) {
	survey, err := importer.SurveyCapture(capture)
	if err != nil {
		return imported{}, err
	}
	if survey.Short != nil {
		cmd.PrintErrf("warning: %s: %v; what comes before that is imported\n", capture.Name(), survey.Short)
	}
	i := slices.IndexFunc(survey.Clients, func(c importer.Client) bool { return f.client == "" || f.client == c.Address.String() })
	for other, c := range survey.Clients {
		if other != i {
			cmd.PrintErrf("Left out: %d datagrams to another client. For those, use --client %v\n", c.Datagrams, c.Address)
		}
	}
	if i < 0 {
		return imported{}, usageError{fmt.Errorf("it has no client at %.60q", f.client)}
	}
	chosen := imported{File: f.output, Client: survey.Clients[i], CutFrames: survey.CutFrames}
	if gaps := chosen.gaps(); gaps != "" {
		cmd.PrintErrf("warning: %s: %s\n", capture.Name(), gaps)
	}
	return chosen, nil
}

func (f importFlags) run(cmd *cobra.Command, g *globals, capture *os.File, chosen imported, content *startup.Content) (err error) {
	header := recording.Header{Header: journal.Header{Origin: "import", Note: chosen.gaps(), Build: journal.ThisBuild()}, Workers: 2}
	if header.Content, err = content.Describe(); err != nil {
		return err
	}
	job := importer.Import{
		Client: chosen.Client, Header: header, Roles: roles.All(content.Actors, header.Workers), Log: g.logger(cmd),
		View: msg.Configure{Radius: 2, FarRadius: 8, FOV: 60, TimeOfDay: sky.Midday},
	}
	var last *report.Report
	var crash error
	err = output.Journal.Write(f.output, func(out io.Writer) (err error) {
		last, err = job.Run(cmd.Context(), capture, out)
		if errors.Is(err, importer.ErrCrashed) {
			crash, err = err, nil // the journal of a crash is worth keeping
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("importing %s: %w", capture.Name(), err)
	}
	if crash != nil {
		return fmt.Errorf("importing %s: %w\nTo see it happen again: acdream replay %s", capture.Name(), crash, text.Word(f.output))
	}
	chosen.Objects = len(last.Objects)
	if g.json {
		return printJSON(cmd, chosen)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Imported %d datagrams, which leave %d objects. To watch: acdream replay %s --window\n",
		chosen.Datagrams, chosen.Objects, text.Word(f.output))
	return err
}
