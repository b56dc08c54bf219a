package terraform

import (
	"slices"

	"azwiz/forms/document"
	"azwiz/render/azurerm"
	"azwiz/render/internal/naming"
)

func (m *module) addAzurerm(r *azurerm.Resource) {
	address := []string{r.Type, naming.Snake(r.Words)}
	var ignored []tokens
	for _, path := range r.IgnoreChanges {
		ignored = append(ignored, traversal(throughBlocks(path)...))
	}
	m.resources.add("resource", address, "", func(b *body) {
		m.settings(b, r.Body)
		m.finish(b, r.DependsOn, ignored)
	})
	m.addImport(address, r.Source, r.IDSuffix)
	for _, output := range r.Outputs {
		m.addOutput(address, output.Description, throughBlocks(output.Path)...)
	}
	m.usesProviderSubscription = m.usesProviderSubscription || r.Source.Is(document.ResourceGroupType) ||
		slices.ContainsFunc(r.Body, func(setting azurerm.Setting) bool { return setting.Name == "resource_group_name" })
}

// throughBlocks indexes each block on a path, since to Terraform even a single one is a list.
func throughBlocks(path []string) []string {
	var steps []string
	for _, block := range path[:len(path)-1] {
		steps = append(steps, block, "[0]")
	}
	return append(steps, path[len(path)-1])
}

func (m *module) settings(b *body, block azurerm.Block) {
	for _, setting := range block {
		remarks := []string{m.help(setting.Source), setting.Why}
		if setting.Value != nil {
			b.set(setting.Name, m.value(setting.Value), remarks...)
		}
		for _, inner := range setting.Blocks {
			if len(inner) == 0 {
				b.emptyBlock(setting.Name, remarks...)
			} else {
				m.settings(b.block(setting.Name, nil, remarks...), inner)
			}
			remarks = nil
		}
	}
}
