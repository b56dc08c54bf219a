// Package sshkeys offers a user's SSH public keys as choices.
package sshkeys

import (
	"io/fs"
	"os"
	"strings"

	"golang.org/x/crypto/ssh"

	"azwiz/forms/files"
	"azwiz/forms/plan"
)

// List returns the public keys in a folder's .pub files. It opens no other
// file, and offers nothing that is not a public key, whatever it is called.
func List(dir string) []plan.Choice {
	names, _ := fs.Glob(os.DirFS(dir), "*.pub") // the pattern is valid
	var choices []plan.Choice
	for _, name := range names {
		text, _ := files.ReadText(dir+string(os.PathSeparator)+name, nil) // an unreadable file holds no key
		key, comment, _, _, err := ssh.ParseAuthorizedKey(text)
		if err == nil {
			line := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))) + " " + comment
			choices = append(choices, plan.Choice{Value: strings.TrimSpace(line), Title: name, Meaning: key.Type() + " " + comment})
		}
	}
	return choices
}
