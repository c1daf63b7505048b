package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"acdream/render/settings"
)

func TestALaunchersArgumentsNameTheAccount(t *testing.T) {
	for line, password := range map[string]string{
		"-a alice -v s3cret -h 127.0.0.1:9050 -rodat off":            "s3cret",
		"-h 127.0.0.1 -p 9050 -a alice:s3:cret":                      "s3:cret",
		"-A alice -V -h -H 127.0.0.1:9050":                           "-h",
		"play --headless -a alice --fov 70 -v --x -h 127.0.0.1:9050": "--x",
	} {
		ctx, args, err := fromLauncher(t.Context(), strings.Fields(line))
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		var flags accountFlags
		cmd := &cobra.Command{FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}}
		flags.add(cmd)
		cmd.SetContext(ctx)
		if err := cmd.ParseFlags(args); err != nil {
			t.Fatal(err)
		}
		account, err := flags.read(cmd, false)
		if err != nil || account.Server.String() != "127.0.0.1:9050" || account.Name != "alice" || account.Password != password || slices.Contains(args, password) {
			t.Errorf("%s gave %v, and then %+v, %v", line, args, account, err)
		}
	}
	for _, line := range []string{"", "-h", "play -h", "dat list -h", "--dat-dir ac"} {
		if ctx, args, err := fromLauncher(t.Context(), strings.Fields(line)); err != nil || launchOf(ctx) != nil || strings.Join(args, " ") != line {
			t.Errorf("%q became %v, %v", line, args, err)
		}
	}
	for _, line := range []string{"-a alice -v s3cret", "-h 127.0.0.1 -a", "-a alice -v two s3cret -h 127.0.0.1"} {
		if _, _, err := fromLauncher(t.Context(), strings.Fields(line)); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func FuzzFromLauncher(f *testing.F) {
	f.Add("-a a -v b -h c:1 -rodat off")
	f.Add("play -h c -p 1 -a a:b --headless")
	f.Fuzz(func(t *testing.T, line string) {
		ctx, args, err := fromLauncher(t.Context(), strings.Fields(line))
		if launchOf(ctx) != nil && (err != nil || args[0] != "play" || slices.Contains(args, "-v")) {
			t.Errorf("got %q, %v", args, err)
		}
	})
}

func TestAFlagWinsOverAVariableAndThatOverTheFile(t *testing.T) {
	for _, c := range []struct {
		flags, variable string
		radius          int
		fov             float32
	}{{"", "", 5, 80}, {"", "3", 3, 80}, {"--radius 2 --fov 60", "3", 2, 60}} {
		t.Setenv(radiusVariable, c.variable)
		var flags viewFlags
		cmd := &cobra.Command{}
		flags.add(cmd, "1x1")
		if err := cmd.ParseFlags(strings.Fields(c.flags)); err != nil {
			t.Fatal(err)
		}
		view, _, err := flags.read(cmd, nil)
		flags.fallBackOn(cmd, settings.Display{Radius: 5, FarRadius: 20, FOV: 80}, &view)
		if err != nil || view.Radius != c.radius || view.FOV != c.fov || view.FarRadius != 20 {
			t.Errorf("%+v gave %+v, %v", c, view, err)
		}
	}
}
