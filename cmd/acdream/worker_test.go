package main

import (
	"bufio"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"acdream/actors/flood/runner"
	"acdream/actors/runtime/remote"
)

const asAcdream = "ACDREAM_TEST_AS_MAIN"

// TestMain lets the test binary stand for acdream, so that workers are real processes.
func TestMain(m *testing.M) {
	if os.Getenv(asAcdream) != "" {
		main()
	}
	m.Run()
}

func (d desk) process(binary string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.Context(), binary, append(args, "--json", "--dat-dir", d.dats)...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), asAcdream+"=1")
	return cmd
}

func (d desk) self() string {
	path, err := os.Executable()
	d.must(err)
	return path
}

type workerProcess struct {
	*exec.Cmd
	address string
	log     *bufio.Scanner
}

func (d desk) startWorker(binary string, args ...string) workerProcess {
	cmd := d.process(binary, append([]string{"worker", "--listen", "127.0.0.1:0"}, args...)...)
	out, outErr := cmd.StdoutPipe()
	log, logErr := cmd.StderrPipe()
	d.must(errors.Join(outErr, logErr, cmd.Start()))
	d.Cleanup(func() { _ = cmd.Wait() }) // the test's end kills it
	var listening struct{ Address string }
	if err := json.NewDecoder(out).Decode(&listening); err != nil {
		said, _ := io.ReadAll(log)
		d.Fatalf("the worker did not start: %v\n%s", err, said)
	}
	return workerProcess{cmd, listening.Address, bufio.NewScanner(log)}
}

// coordinate runs a command that must end with a status, and log want.
func (d desk) coordinate(status int, want string, args ...string) []byte {
	d.Helper()
	var log strings.Builder
	cmd := d.process(d.self(), args...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status || !strings.Contains(log.String(), want) {
		d.Fatalf("%q: %v, and want status %d with %q\n%s\n%s", args, err, status, want, out, log.String())
	}
	return out
}

func TestWorkersShareTheSeedsAndOutliveAKill(t *testing.T) {
	d := newDesk(t)
	a, b := d.startWorker(d.self()), d.startWorker(d.self())
	both := a.address + "," + b.address

	var summary runner.Summary
	d.must(json.Unmarshal(d.coordinate(0, "", "flood", "--spawns", "2001", "--actors", "10", "--workers", both), &summary))
	if summary.Sent != 2001 || summary.Shown+summary.Parked != 2001 {
		t.Errorf("the shares add up to %+v", summary)
	}
	d.coordinate(1, `acdream replay flood-8.acj`, "flood", "--spawns", "400", "--actors", "10", "--limit", "50", "--seed", "7", "--workers", both)
	d.coordinate(1, "the world does not match the ledgers", "replay", "flood-8.acj")

	explore := []string{"explore", "--schedules", "120"}
	alone := d.coordinate(0, "", explore...)
	go func() {
		for b.log.Scan() {
			if strings.Contains(b.log.Text(), `"kind": "explore"`) {
				_ = b.Process.Kill() // if it fails, so does the check below
			}
		}
	}()
	if spread := d.coordinate(0, "a machine is left out", append(explore, "--workers", both)...); string(spread) != string(alone) {
		t.Errorf("alone:\n%s\nwith a worker killed:\n%s", alone, spread)
	}

	d.says("", d.play("teleport A9B4\nmove forward 1s\n", "--record", d.path("walk.acj"))...)
	from := []string{"explore", "--schedules", "8", "--from", "walk.acj"}
	if alone, spread := d.coordinate(0, "", from...), d.coordinate(0, "", append(from, "--workers", a.address)...); string(spread) != string(alone) {
		t.Errorf("alone:\n%s\non a worker:\n%s", alone, spread)
	}
}

func TestAWorkerOfAnotherBuildIsRefused(t *testing.T) {
	d := newDesk(t)
	other := d.write("other.exe", append(d.read(d.self()), 0))
	d.must(os.Chmod(other, 0o700))
	d.coordinate(1, "another build", "explore", "--workers", d.startWorker(other).address)
}

func TestAWorkerWithOtherDATsIsRefused(t *testing.T) {
	d, other := newDesk(t), newDesk(t)
	cell := filepath.Join(other.dats, "client_cell_1.dat")
	d.must(os.WriteFile(cell, append(d.read(cell), make([]byte, 1024)...), 0o600))
	address := other.startWorker(d.self(), "--bake").address
	d.coordinate(1, "other DATs", "explore", "--workers", address)
	d.coordinate(1, "other DATs", "flood", "--no-record", "--workers", address)
}

// certify makes an authority and a certificate that it has signed, and returns the flags that name them.
func (d desk) certify(name string) []string {
	write := func(file, kind string, der []byte, err error) string {
		d.must(err)
		return d.write(name+file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	until := time.Now().Add(time.Hour)
	caPublic, caKey, caErr := ed25519.GenerateKey(nil)
	public, key, err := ed25519.GenerateKey(nil)
	d.must(errors.Join(caErr, err))
	ca := &x509.Certificate{NotAfter: until, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	ca.Subject.CommonName = name
	der, err := x509.CreateCertificate(rand.Reader, ca, ca, caPublic, caKey)
	flags := []string{"--tls-ca", write("-ca.pem", "CERTIFICATE", der, err)}
	der, err = x509.CreateCertificate(rand.Reader, &x509.Certificate{NotAfter: until, DNSNames: []string{remote.CertificateName}}, ca, public, caKey)
	flags = append(flags, "--tls-cert", write(".pem", "CERTIFICATE", der, err))
	der, err = x509.MarshalPKCS8PrivateKey(key)
	return append(flags, "--tls-key", write(".key", "PRIVATE KEY", der, err))
}

func TestMutualTLS(t *testing.T) {
	d := newDesk(t)
	ours, theirs := d.certify("ours"), d.certify("theirs")
	explore := []string{"explore", "--schedules", "4", "--workers", d.startWorker(d.self(), ours...).address}
	d.coordinate(0, "", append(explore, ours...)...)
	d.coordinate(1, "no machine is left", explore...)
	// This one trusts the worker, and has a certificate from another authority.
	d.coordinate(1, "no machine is left", append(append(explore, ours[:2]...), theirs[2:]...)...)
	d.coordinate(2, "tls-key", append(explore, ours[:4]...)...)
}
