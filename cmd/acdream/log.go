package main

import (
	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// logger returns the log, which goes to standard error in a form that people read.
func (g *globals) logger(cmd *cobra.Command) *zap.Logger {
	level := zapcore.InfoLevel
	if g.verbose {
		level = zapcore.DebugLevel
	}
	format := zap.NewDevelopmentEncoderConfig()
	format.EncodeTime, format.ConsoleSeparator = zapcore.TimeEncoderOfLayout("15:04:05"), " "
	return zap.New(zapcore.NewCore(zapcore.NewConsoleEncoder(format), zapcore.Lock(zapcore.AddSync(cmd.ErrOrStderr())), level))
}
