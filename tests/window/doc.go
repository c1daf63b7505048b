// Package window tests the built program in a real window under Xvfb, with real keys and clicks.
package window
