package azurerm

import (
	"sync"

	"azwiz/forms/plan"
)

// tool is what explain calls this target.
const tool = "Terraform"

// namesByType caches, for each *counterpart, its arguments by path pattern.
var namesByType sync.Map

// Names returns azurerm's arguments for the field at a path pattern, each after
// the blocks that hold it: upgrade_settings.max_surge.
func Names(resourceType, pattern string) []plan.Name {
	c := counterpartOf(resourceType)
	if c == nil {
		return nil
	}
	cached, ok := namesByType.Load(c)
	if !ok {
		byPattern := map[string][]string{}
		under("", c.rules...).names(func(path, name string) { byPattern[path] = append(byPattern[path], name) })
		cached, _ = namesByType.LoadOrStore(c, byPattern)
	}
	var names []plan.Name
	for _, name := range cached.(map[string][]string)[pattern] {
		names = append(names, plan.Name{Tool: tool, Name: name})
	}
	return names
}

// TypeOf returns the azurerm resource type whose arguments Names gives for an ARM type, or "".
func TypeOf(armType string) string {
	if c := counterpartOf(armType); c != nil {
		return c.resourceType
	}
	return ""
}
