// Package pulumi_test runs the Pulumi exports under mocks, in every language,
// and compares the resources that they create with the plan.
package pulumi_test

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"azwiz/render"
	"azwiz/render/conformance/pulumi/mocks"
	"azwiz/render/internal/exporttest"
)

// tools is where install.sh put everything.
var tools string

func TestMain(m *testing.M) {
	tools = filepath.Join(exporttest.Tools(), "pulumi")
	if _, err := os.Stat(filepath.Join(tools, "languages", "installed")); err != nil {
		log.Fatalf("run install.sh first: %v", err)
	}
	// Nothing here may fetch a plugin or a module, look for an update or report its use.
	for name, setting := range map[string]string{
		"PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
		"PULUMI_SKIP_UPDATE_CHECK":                    "true",
		"PULUMI_HOME":                                 filepath.Join(tools, "home"),
		"DOTNET_CLI_TELEMETRY_OPTOUT":                 "1",
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT":       "1",
		"GOPROXY":                                     "off",
		"JAVA_HOME":                                   filepath.Join(tools, "languages", "lib", "jvm"),
	} {
		os.Setenv(name, setting)
	}
	// Pulumi's generators run in this process, and download with the default client.
	http.DefaultTransport = &http.Transport{DialContext: dialLoopback}
	m.Run()
}

func dialLoopback(ctx context.Context, network, address string) (net.Conn, error) {
	if to, err := netip.ParseAddrPort(address); err != nil || !to.Addr().IsLoopback() {
		return nil, fmt.Errorf("the checks must stay offline, but something asked for %s", address)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// installed returns the one file that a pattern names among the languages' tools.
func installed(tb testing.TB, pattern string) string {
	tb.Helper()
	found, err := filepath.Glob(filepath.Join(tools, "languages", pattern))
	if err != nil || len(found) != 1 {
		tb.Fatalf("%s names %v (%v)", pattern, found, err)
	}
	return found[0]
}

// workspace is a folder in which one language's programs are built and run.
type workspace struct {
	tb  testing.TB
	dir string
	env []string
}

// newWorkspace starts one as a copy of a folder of testdata, with the outputs that its mocks give.
func newWorkspace(tb testing.TB, template string) *workspace {
	tb.Helper()
	w := &workspace{tb: tb, dir: tb.TempDir()}
	exporttest.Must(tb, os.CopyFS(w.dir, os.DirFS(filepath.Join("testdata", template))))
	w.write("outputs.json", mocks.Outputs)
	return w
}

func (w *workspace) write(name, text string) {
	w.tb.Helper()
	exporttest.Write(w.tb, w.dir, []render.File{{Name: name, Text: text}})
}

// writeAll writes below dir those of the files that end in suffix.
func (w *workspace) writeAll(dir string, files map[string][]byte, suffix string) {
	w.tb.Helper()
	for name, text := range files {
		if strings.HasSuffix(name, suffix) {
			w.write(filepath.Join(dir, name), string(text))
		}
	}
}

// sources lists the files that end in suffix.
func (w *workspace) sources(suffix string) []string {
	w.tb.Helper()
	var names []string
	exporttest.Must(w.tb, fs.WalkDir(os.DirFS(w.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, suffix) {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// patience ends a compiler that hangs, with room for a cold build of the Go SDK.
const patience = 8 * time.Minute

// run returns a command's standard output, and fails the test if it fails.
func (w *workspace) run(command string, args ...string) []byte {
	w.tb.Helper()
	var stdout, stderr bytes.Buffer
	ctx, cancel := context.WithTimeout(w.tb.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, command, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = w.dir, slices.Concat(os.Environ(), w.env), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		w.tb.Fatalf("%s: %v\n%.4000s\n%.4000s", filepath.Base(command), err, stderr.String(), stdout.String())
	}
	return stdout.Bytes()
}

// replace changes the one place where a program is tied to being the only one.
func replace(tb testing.TB, code, old, replacement string) string {
	tb.Helper()
	if strings.Count(code, old) != 1 {
		tb.Fatalf("%q does not occur once in:\n%s", old, code)
	}
	return strings.Replace(code, old, replacement, 1)
}
