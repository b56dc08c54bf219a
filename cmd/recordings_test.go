package cmd_test

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"azwiz/azure/azuretest"
	"azwiz/forms/document"
	"azwiz/forms/value"
	"azwiz/internal/shared"
)

// recording is a request, which may be nil, and what the real Azure replied.
type recording struct {
	address        document.Address
	version        *value.Value
	request, reply *value.Value
}

func eachRecording(t *testing.T, test func(*testing.T, recording)) {
	paths, _ := filepath.Glob(filepath.Join(shared.Path(t, "azure-recordings"), "*.json"))
	if len(paths) == 0 {
		t.Fatal("there are no recordings")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".json"), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			azuretest.Must(t, err)
			all := azuretest.JSON(t, string(text))
			r := recording{version: all.Member("apiVersion"), reply: all.Member("reply")}
			r.address, err = document.ParseID(all.Member("id").Literal())
			azuretest.Must(t, err)
			if all.Member("request").Is(value.Object) {
				r.request = all.Member("request")
			}
			test(t, r)
		})
	}
}

// withAddress returns a body as an ARM document.
func (r recording) withAddress(body *value.Value) []byte {
	addressed := body.Clone()
	addressed.Put("id", value.NewString(r.address.ID()))
	addressed.Put("apiVersion", r.version)
	return addressed.JSON()
}

// piped runs azwiz on an input, and returns what it prints. Any exit status but 0 fails the test.
func piped(t *testing.T, env []string, input []byte, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	program := binary(t)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stdin, command.Stderr = env, bytes.NewReader(input), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", args, err, output, &complaints)
	}
	return output
}

func TestEveryRealReplyIsReadAndImported(t *testing.T) {
	eachRecording(t, func(t *testing.T, r recording) {
		env := environment(t)
		for _, reply := range [][]byte{r.reply.JSON(), r.withAddress(r.reply)} {
			piped(t, env, reply, "check", "-")
			piped(t, env, reply, "export", "-", "--to", "terraform", "--import")
			file := piped(t, env, reply, "export", "-", "--to", "yaml")
			if again := piped(t, env, file, "export", "-", "--to", "yaml", "--no-check"); !bytes.Equal(again, file) || regexp.MustCompile(`resourceGuid|principalId|provisioningState`).Match(file) {
				t.Errorf("the file is:\n%s\nand read again:\n%s", file, again)
			}
		}
	})
}

// createStatus creates a request with no offline checks, since many were recorded on versions that have since been retired.
func createStatus(t *testing.T, env []string, request []byte) string {
	t.Helper()
	var result struct{ Resources []struct{ Status string } }
	azuretest.Must(t, json.Unmarshal(piped(t, env, request, "create", "-", "--yes", "--no-check", "--json"), &result))
	return result.Resources[0].Status
}

func TestEveryRealRequestIsCreatedOnceAndMatchesItsOwnReply(t *testing.T) {
	eachRecording(t, func(t *testing.T, r recording) {
		request := r.request
		if request == nil {
			request = r.reply
		}
		s, finished := azuretest.NewServer(t), r.reply.Clone()
		for key, state := range map[string]string{"provisioningState": "Succeeded", "resourceState": "Running"} {
			if finished.Member("properties").Member(key) != nil {
				finished.Member("properties").Put(key, value.NewString(state))
			}
		}
		if parent, nested := r.address.Parent(); nested {
			s.Assume(parent)
		} else if !document.SameType(r.address.Type, document.ResourceGroupType) {
			s.Assume(r.address.Group())
		}
		s.On("PUT", azuretest.Always, func(w http.ResponseWriter, put *http.Request) {
			if version := put.URL.Query().Get("api-version"); version != r.version.Literal() {
				t.Errorf("it was sent with API version %s", version)
			}
			s.Seed(r.address.ID(), finished)
			azuretest.Reply(http.StatusOK, string(finished.JSON()))(w, put)
		})
		env := append(environment(t), s.Environment()...)
		if first, second := createStatus(t, env, r.withAddress(request)), createStatus(t, env, r.withAddress(request)); first != "created" || second != "unchanged" || s.Count("PUT") != 1 {
			t.Errorf("it is %s and then %s, after %d PUTs", first, second, s.Count("PUT"))
		}
	})
}
