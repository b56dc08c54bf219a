//go:build linux

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// bench runs programs as a user with an empty home, and keeps the first error.
type bench struct {
	dir, azwiz, tofu, tflint, examples string
	env                                []string
	row                                func(work string, m measurement, ratio, target string)
	err                                error
}

type measurement struct {
	elapsed time.Duration
	peakMiB float64
}

func newBench(dir, program string) (*bench, error) {
	tools := os.Getenv("AZWIZ_TOOLS")
	azVersion, err := os.ReadFile(filepath.Join(tools, "az", "version"))
	if err != nil {
		return nil, fmt.Errorf("run `make bench`, which installs the peers: %w", err)
	}
	b := &bench{dir: dir, tofu: filepath.Join(tools, "terraform", "bin", "tofu"), tflint: filepath.Join(tools, "tflint", "bin", "tflint"), env: []string{
		// With no az on PATH, azwiz is signed out.
		"HOME=" + dir, "PATH=" + dir, "TERM=xterm-256color", "AZWIZ_ARM_ENDPOINT=https://127.0.0.1:1",
		"TF_CLI_CONFIG_FILE=" + filepath.Join(tools, "terraform", "tofurc"), "TFLINT_DISABLE_VERSION_CHECK=1",
	}}
	b.azwiz, _ = filepath.Abs(program)
	b.examples, _ = filepath.Abs("examples")
	// Without these az sends telemetry, and looks for updates.
	b.write(".azure/config", "[core]\ncollect_telemetry = no\nsurvey_message = no\nfirst_run = yes\n[auto-upgrade]\nenable = no\n[extension]\nuse_dynamic_install = no\n")
	b.write(".azure/versionCheck.json", fmt.Sprintf(`{"update_time": "2999-01-01 00:00:00.0", "versions": {"azure-cli": {"local": %q}, "core": {"local": %[1]q}}}`, azVersion))
	return b, b.err
}

func (b *bench) fail(cmd *exec.Cmd, err error) {
	if b.err == nil && err != nil {
		b.err = fmt.Errorf("%s: %w", cmd, err)
	}
}

func (b *bench) write(name, text string) {
	path := filepath.Join(b.dir, name)
	b.err = errors.Join(b.err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
}

func (b *bench) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = b.dir, b.env
	return cmd
}

func (b *bench) output(args ...string) string {
	cmd := b.command(b.azwiz, args...)
	output, err := cmd.Output()
	b.fail(cmd, err)
	return string(output)
}

// measure times a command from its start to its exit.
func (b *bench) measure(runs int, program string, args ...string) measurement {
	return b.median(runs, func() (*exec.Cmd, time.Duration) {
		cmd, start := b.command(program, args...), time.Now()
		b.fail(cmd, cmd.Run())
		return cmd, time.Since(start)
	})
}

// firstFrame times azwiz in a pseudo-terminal until it has drawn some text.
func (b *bench) firstFrame(runs int, text string, args ...string) measurement {
	return b.median(runs, func() (*exec.Cmd, time.Duration) {
		cmd, start := b.command(b.azwiz, args...), time.Now()
		terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
		b.fail(cmd, err)
		if err != nil {
			return cmd, 0
		}
		defer terminal.Close()
		var drawn []byte
		for buffer := make([]byte, 4096); err == nil && !bytes.Contains(drawn, []byte(text)); {
			var n int
			n, err = terminal.Read(buffer)
			drawn = append(drawn, buffer[:n]...)
		}
		elapsed := time.Since(start)
		b.fail(cmd, errors.Join(err, cmd.Process.Kill()))
		_ = cmd.Wait() // it was killed
		return cmd, elapsed
	})
}

func (b *bench) median(runs int, once func() (*exec.Cmd, time.Duration)) measurement {
	all := make([]measurement, runs)
	for i := range all {
		cmd, elapsed := once()
		if b.err != nil {
			return measurement{elapsed: 1, peakMiB: 1}
		}
		all[i] = measurement{elapsed, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
	}
	slices.SortFunc(all, func(a, b measurement) int { return cmp.Compare(a.elapsed, b.elapsed) })
	return all[runs/2]
}
