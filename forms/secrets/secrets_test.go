package secrets

import (
	"strings"
	"testing"
)

func TestSettings(t *testing.T) {
	for _, setting := range [][2]string{
		{"OPENAI_KEY", "x"}, {"STORAGE_KEY", "/AbC+dEf="}, {"ENCRYPTION_KEY_2", "x"}, {"DB_PASS", "x"}, {"SECRET_KEY_BASE", "x"}, {"Db:Password", "x"},
		{"DB_PASSWORD", "20240131"}, {"DB_PASSWORD", "/tmp"}, {"PGPASSWORD", "x"}, {"GITHUB_PAT", "x"}, {"omsagent.secret.key", "x"}, {"clientSecret", "x"},
		{"STRIPE_KEY_LIVE", "x"}, {"smtp.pw", "x"}, {"Pwd", "x"}, {"BLOB_SAS_URL", "x"}, {"API_KEY", "${half"}, {"DB_PASSWORD_PROD", "x"},
	} {
		if !IsSecretSetting(setting[0], setting[1]) {
			t.Errorf("%s=%s passes as harmless", setting[0], setting[1])
		}
	}
	for _, setting := range [][2]string{
		{"AzureWebJobsStorage__credential", "x"}, {"DB_PASSWORD", "@Microsoft.KeyVault(SecretUri=https://kv.vault.azure.net/secrets/db/)"},
		{"API_KEY", "https://kv.vault.azure.net/secrets/api"}, {"USE_TOKEN", "x"}, {"REFRESH_TOKEN", "false"}, {"RETRY_TOKEN", "4096"}, {"ASK_PASSWORD", "1"},
		{"auth.existingSecret", "x"}, {"sslSecret", "x"}, {"imagePullSecrets", "x"}, {"serviceAccount.automountServiceAccountToken", "x"}, {"PWD", "/app"},
		{"DB_PASSWORD_FILE", "x"}, {"KEY_VAULT_NAME", "x"}, {"AZURE_KEY_VAULT", "x"}, {"PARTITION_KEY", "x"}, {"secretName", "x"}, {"key", "x"},
		{"GOOGLE_APPLICATION_CREDENTIALS", "/etc/gcp.json"}, {"DB_PASS", "${DB_PASS}"}, {"SSH_KEY", "ssh-ed25519 AAAAC3"}, {"COMPASS", "x"}, {"", "x"}, {"12", "x"},
	} {
		if IsSecretSetting(setting[0], setting[1]) {
			t.Errorf("%s=%s is taken for a secret", setting[0], setting[1])
		}
	}
}

func TestTexts(t *testing.T) {
	holds := func(text string) bool { return len(Inside(text)) > 0 }
	for _, text := range []string{
		"http://me@example.com:x@proxy:3128", "rediss://:x@host:10000", "http://me:p/w#d@proxy", "http://me:1234@proxy", "http://me:half",
		"http://a:80 http://me:x@b", "host:6380,password=x,ssl=True", "host=db user=me password=x", "https://fn.example/api?code=x",
		"Endpoint=sb://x/;SharedAccessKeyName=Root;SharedAccessKey=x", "sv=1&sig=x", "DB_PASS=x", "run --api-key=x", "Server=db;Pwd='x'",
	} {
		if !holds(text) {
			t.Errorf("%s passes as harmless", text)
		}
	}
	for _, text := range []string{
		"http://proxy:3128", "http://proxy:", "https://a.example:8443/@me?x=1", "http://[::1]:80/", "http://me@proxy:3128", "https://a.example/b:c@d", "PWD=/app",
		"PATH=/bin PWD=/app", "Endpoint=sb://x/;SharedAccessKeyName=Root", "postgres://me:${PASSWORD}@db", "http://host:${PORT}", "a;b=c", "code=200",
		"http://a:80,http://b:80", "example.com/token=shared:NoSchedule",
	} {
		if holds(text) {
			t.Errorf("%s is taken for a secret", text)
		}
	}
}

func TestCredentialsInOtherForms(t *testing.T) {
	const token = "ghp_0123456789abcdefghij0123456789abcdef"
	for text, want := range map[string]string{
		`{"user":"me","password":"x1"}`: "x1", "run --verbose --password x1 --port 80": "x1", "Bearer abc.123": "abc.123", "me:x1@tcp(db:3306)/app": "x1",
		"https://0123456789abcdefghij@example.com/x": "0123456789abcdefghij", token: token,
		`{"passwordFile":"/run/pw"}`: "", "run --token-file /run/token": "", "Basic plan": "", "ssh://git@example.com/x": "", "Bearer ${TOKEN}": "",
	} {
		if got := strings.Join(Credentials(text), " "); got != want {
			t.Errorf("%s holds %q, want %q", text, got, want)
		}
	}
}
