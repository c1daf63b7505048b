package main

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// launch is a start by ThwargLauncher. Its password rides in the context, so
// that it is in no flag, and no error about one can print it.
type launch struct{ password string }

type launchKey struct{}

// launchOf returns nil unless a launcher started the client.
func launchOf(ctx context.Context) *launch {
	l, _ := ctx.Value(launchKey{}).(*launch)
	return l
}

var errLauncher = errors.New("a launcher's arguments are -a USER -v PASS -h HOST:PORT -rodat off, or -h HOST -p PORT -a USER:PASS")

func isLaunch(args []string) bool {
	rest := withoutPlay(args)
	return slices.ContainsFunc(rest, func(arg string) bool { return strings.EqualFold(arg, "-a") }) && strings.HasPrefix(rest[0], "-")
}

func withoutPlay(args []string) []string {
	if len(args) > 0 && args[0] == "play" {
		return args[1:]
	}
	return args
}

// fromLauncher turns the arguments that launchers give the retail client into
// those of play. Our own long flags may stand among them. Any other call, a bare
// -h too, is left as it is.
func fromLauncher(ctx context.Context, args []string) (context.Context, []string, error) {
	if !isLaunch(args) {
		return ctx, args, nil
	}
	rest := withoutPlay(args)
	given, ours := map[string]string{}, []string{"play"}
	for ; len(rest) > 0; rest = rest[1:] {
		switch name := strings.ToLower(rest[0]); {
		case slices.Contains([]string{"-a", "-v", "-h", "-p", "-rodat"}, name) && len(rest) > 1:
			given[name], rest = rest[1], rest[1:]
		case strings.HasPrefix(name, "--"):
			ours = append(ours, rest[0])
			if len(rest) > 1 && !strings.HasPrefix(rest[1], "-") {
				ours, rest = append(ours, rest[1]), rest[1:]
			}
		default:
			return ctx, nil, errLauncher
		}
	}
	account, server := given["-a"], given["-h"]
	password, apart := given["-v"]
	if !apart {
		account, password, _ = strings.Cut(account, ":")
	}
	if account == "" || server == "" {
		return ctx, nil, errLauncher
	}
	if port := given["-p"]; port != "" {
		server += " " + port
	}
	return context.WithValue(ctx, launchKey{}, &launch{password}), append(ours, "--server="+server, "--account="+account), nil
}
