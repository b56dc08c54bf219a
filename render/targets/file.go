package targets

import (
	"errors"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/plan"
	"azwiz/forms/value"
	"azwiz/render"
)

// file is the target that writes azwiz's own format.
var file = render.Target{Name: "yaml", Title: "azwiz file (YAML)", Language: "yaml", FileName: "azwiz.yaml", Render: renderFile}

func renderFile(job *render.Job) (*render.Output, error) {
	if len(job.Refs) > 0 {
		return nil, errors.New("an azwiz file has no expressions, so --ref does not apply to yaml")
	}
	text, err := job.Plan.Document.MarshalWith(func(i int, resource *yaml.Node) {
		if job.Comments {
			comment(job, job.Plan.Resources[i].Root(), resource)
		}
	})
	return &render.Output{Files: []render.File{{Name: "azwiz.yaml", Text: string(text)}}}, err
}

func comment(job *render.Job, n *plan.Node, node *yaml.Node) {
	for i, child := range node.Content {
		switch {
		case node.Style == yaml.FlowStyle:
		case node.Kind == yaml.SequenceNode:
			comment(job, n.Child(value.Index(i)), child)
		case i%2 == 0:
			member := n.Child(value.Key(child.Value))
			child.HeadComment = job.Comment(member)
			comment(job, member, node.Content[i+1])
		}
	}
}
