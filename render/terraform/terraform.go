// Package terraform exports to Terraform and OpenTofu: with azurerm where it
// can say a resource exactly, and with azapi, which takes ARM's own body, otherwise.
package terraform

import (
	"fmt"

	"azwiz/render"
	"azwiz/render/azurerm"
	"azwiz/render/internal/emit"
)

// Targets returns terraform and terraform-azapi.
func Targets() []render.Target {
	return []render.Target{
		{Name: "terraform", Title: "Terraform (azurerm)", Language: "hcl", FileName: mainFile, Render: renderAzurerm},
		{Name: "terraform-azapi", Title: "Terraform (azapi)", Language: "hcl", FileName: mainFile, Render: renderAzapi},
	}
}

func renderAzurerm(job *render.Job) (*render.Output, error) {
	return write(job, azurerm.NewMapping(job))
}

func renderAzapi(job *render.Job) (*render.Output, error) { return write(job, azurerm.Unmapped(job)) }

// write uses azapi for each resource that the mapping has no azurerm resource for.
func write(job *render.Job, mapping *azurerm.Mapping) (*render.Output, error) {
	if err := checkWritable(job); err != nil {
		return nil, err
	}
	m := newModule(job, mapping)
	var notes emit.Notes
	for _, result := range mapping.Results {
		for _, resource := range result.Resources {
			m.addAzurerm(resource)
		}
		if result.Resources == nil {
			m.addAzapi(result.Source, whyAzapi(result))
		}
		if result.Unsupported != nil {
			notes.On(result.Source, whyAzapi(result))
		}
		notes.On(result.Source, result.Notes...)
	}
	return &render.Output{Files: m.files(), Notes: append(notes.Lines(), m.inputNotes()...)}, nil
}

// whyAzapi names what kept a resource from azurerm. It is empty where azurerm was not tried.
func whyAzapi(result azurerm.Result) string {
	refusal := result.Unsupported
	if refusal == nil {
		return ""
	}
	at := refusal.At
	subject := at.Path().String()
	switch {
	case at.Parent() == nil:
		subject = at.Resource().Type
	case at.Resource() != result.Source:
		subject += " of " + at.Resource().Title()
	}
	return fmt.Sprintf("Uses azapi because of %s: %s.", subject, refusal.Reason)
}
