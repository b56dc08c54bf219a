package aso

import (
	"fmt"
	"strings"

	"azwiz/render"
	"azwiz/render/expr"
	"azwiz/render/internal/bash"
)

const callerKey = "objectId"

// secretName names the Secret that holds every secret of the export, each under the name of its variable.
func (w *writer) secretName() string { return w.objects[w.job.Plan.Resources[0]].name + "-secrets" }

// callerName names the ConfigMap that holds the caller's object ID. The operator's own identity is not the caller.
func (w *writer) callerName() string { return w.objects[w.job.Plan.Resources[0]].name + "-caller" }

// openSubscription returns the mark that apply.sh replaces with the subscription.
func (w *writer) openSubscription() string {
	if w.subscriptionMark == "" {
		w.subscriptionMark = unusedWord(w.job, "AZURE_SUBSCRIPTION_ID")
	}
	return w.subscriptionMark
}

func (w *writer) noteInputs() {
	if secrets := w.job.Secrets(); len(secrets) > 0 {
		w.notes.Add("Create the Secret %s in the same namespace, with the keys %s.", w.secretName(), strings.Join(secrets, ", "))
	}
	if w.usesCaller {
		w.notes.Add("Create the ConfigMap %s in the same namespace, with your object ID under the key %s.", w.callerName(), callerKey)
	}
}

// applyScript returns the script of a project, which supplies what the manifests leave open.
func (w *writer) applyScript() (render.File, error) {
	script := bash.New("Applies "+fileName+" to the current cluster, which must run Azure Service Operator.", "Arguments go to kubectl: --namespace, --context.")
	if w.subscriptionMark != "" {
		script.Subscription("")
	} else if w.usesCaller {
		subscription, _ := w.job.Place(w.job.Plan.Resources[0]).Subscription().(expr.Text)
		script.Subscription(string(subscription))
	}
	if err := script.RequireSecrets(w.job); err != nil {
		return render.File{}, err
	}
	script.Add(`cd "$(dirname "$0")"`)
	// A server-side apply leaves no copy of a secret in an annotation.
	const apply = "  --dry-run=client --output yaml | kubectl apply --server-side \"$@\" --filename -"
	if secrets := w.job.Secrets(); len(secrets) > 0 {
		lines := []string{"kubectl create secret generic " + w.secretName() + ` \`}
		for _, name := range secrets {
			lines = append(lines, fmt.Sprintf(`  --from-file=%[1]s=<(printf %%s "$%[1]s") \`, name))
		}
		script.Add(append(lines, apply)...)
	}
	if w.usesCaller {
		script.Add(bash.ObjectID)
		script.Add(`caller_id=$(object_id "/subscriptions/$subscription")`,
			fmt.Sprintf(`kubectl create configmap %s --from-literal=%s="$caller_id" \`, w.callerName(), callerKey), apply)
	}
	if w.subscriptionMark != "" {
		script.Add(fmt.Sprintf(`sed "s|/%s/|/$subscription/|" %s | kubectl apply "$@" --filename -`, w.subscriptionMark, fileName))
	} else {
		script.Add(`kubectl apply "$@" --filename ` + fileName)
	}
	return script.File("apply.sh"), nil
}
