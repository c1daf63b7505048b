package main

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/kernel"
	"acdream/render/play"
	"acdream/tests/worlds"
)

func TestACrashNamesTheCommandThatReplaysIt(t *testing.T) {
	content, flags := worlds.Conformance(t), recordFlags{path: filepath.Join(t.TempDir(), "crash.acj")}
	options := play.Options{Headless: true, Client: client.Options{
		Content: content, Workers: 1, Log: zap.NewNop(),
		Inject: func(in kernel.Envelope) kernel.Fault { return kernel.Fault{Panic: in.To == msg.World} },
	}}
	finish, err := flags.record(&globals{datDir: content.DATs.Dir()}, &options.Client)
	if err != nil {
		t.Fatal(err)
	}
	_, err = play.Run(t.Context(), options)
	if err = finish(err); err == nil || !strings.Contains(err.Error(), "acdream replay") || errors.As(err, new(usageError)) {
		t.Errorf("the run ended with %v", err)
	}
	if j, err := recording.Open(flags.path); err != nil || j.Short != nil {
		t.Errorf("the journal is not whole: %v", err)
	}
	if status := run([]string{"replay", flags.path}); status != 1 {
		t.Errorf("its replay exits %d", status)
	}
}
