package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/buffer"
	"go.uber.org/zap/zapcore"

	"acdream/content/output"
)

// logger returns the log, which goes to standard error in a form that people read, and to any --log-file.
func (g *globals) logger(cmd *cobra.Command) *zap.Logger { return g.loggerFrom(cmd, zapcore.InfoLevel) }

// loggerFrom is a logger that shows people only what is at least that grave, unless they ask for all.
func (g *globals) loggerFrom(cmd *cobra.Command, level zapcore.Level) *zap.Logger {
	if g.verbose {
		level = zapcore.DebugLevel
	}
	format := zap.NewDevelopmentEncoderConfig()
	format.EncodeTime, format.ConsoleSeparator = zapcore.TimeEncoderOfLayout("15:04:05"), " "
	console := zapcore.NewCore(stacksInLines{zapcore.NewConsoleEncoder(format)}, zapcore.Lock(zapcore.AddSync(cmd.ErrOrStderr())), level)
	return zap.New(zapcore.NewTee(console, g.fileLog()))
}

// stacksInLines prints a stack under its entry, as Go does, and not as one escaped string.
type stacksInLines struct{ zapcore.Encoder }

func (e stacksInLines) Clone() zapcore.Encoder { return stacksInLines{e.Encoder.Clone()} }

func (e stacksInLines) EncodeEntry(entry zapcore.Entry, fields []zapcore.Field) (*buffer.Buffer, error) {
	for i, field := range fields {
		if text, ok := field.Interface.([]byte); ok && (field.Key == "stack" || field.Key == "stacks") {
			entry.Stack = string(bytes.TrimSpace(text))
			// The file's encoder is given the same fields next.
			return e.Encoder.EncodeEntry(entry, slices.Concat(fields[:i], fields[i+1:]))
		}
	}
	return e.Encoder.EncodeEntry(entry, fields)
}

func (g *globals) fileLog() zapcore.Core {
	if g.logFile == nil {
		return zapcore.NewNopCore()
	}
	level := zapcore.InfoLevel
	if g.verbose {
		level = zapcore.DebugLevel
	}
	format := zap.NewProductionEncoderConfig()
	format.EncodeTime = zapcore.RFC3339NanoTimeEncoder
	return zapcore.NewCore(zapcore.NewJSONEncoder(format), zapcore.AddSync(g.logFile), level)
}

// withLogFile opens any --log-file for the length of a command, and ends it with the command's error.
func (g *globals) withLogFile(run func() error) (err error) {
	if g.logPath == "" {
		return run()
	}
	if g.logFile, err = output.Log.Append(g.logPath); err != nil {
		return fmt.Errorf("opening the log: %w", err)
	}
	err = run()
	if err != nil {
		zap.New(g.fileLog()).Error("the command failed", zap.Error(err))
	}
	return errors.Join(err, g.logFile.Close())
}
