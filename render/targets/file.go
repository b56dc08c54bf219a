package targets

import (
	"go.yaml.in/yaml/v3"

	"azwiz/forms/document"
	"azwiz/forms/plan"
	"azwiz/forms/schema"
	"azwiz/forms/value"
	"azwiz/render"
	"azwiz/render/expr"
)

// file is the target that writes azwiz's own format.
var file = render.Target{Name: "yaml", Title: "azwiz file (YAML)", Language: "yaml", FileName: "azwiz.yaml", Render: renderFile}

func renderFile(job *render.Job) (*render.Output, error) {
	doc, err := readableDocument(job)
	if err != nil {
		return nil, err
	}
	text, err := doc.MarshalWith(func(i int, resource *yaml.Node) {
		if job.Comments {
			comment(job, job.Plan.Resources[i].Root(), resource)
		}
	})
	return &render.Output{Files: []render.File{{Name: "azwiz.yaml", Text: string(text)}}}, err
}

// readableDocument returns the job's document with each expression spelled so that it is read back as one.
func readableDocument(job *render.Job) (*document.Document, error) {
	if job.Expressions() == nil {
		return job.Plan.Document, nil
	}
	doc := job.Plan.Document.Clone()
	var err error
	for i, r := range job.Plan.Resources {
		r.Root().Walk(func(n *plan.Node) bool {
			if err != nil || !n.Value().Is(value.Expr, value.Ref) {
				return err == nil
			}
			v := doc.Resources[i].Values.Get(n.Path())
			if v.Is(value.Expr) {
				v.Text = expr.Wrapped(n)
			}
			if !readsBack(v, n.Type()) {
				err = &render.Unsupported{At: n, Reason: "an azwiz file would read " + v.String() + " as plain data there", Instead: "--to terraform-azapi"}
			}
			return false
		})
	}
	return doc, err
}

func readsBack(v *value.Value, t *schema.Type) bool {
	written, err := value.ParseJSON(v.JSON())
	if err == nil {
		written, err = document.Conform(written, t)
	}
	return err == nil && written.Is(v.Kind)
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
