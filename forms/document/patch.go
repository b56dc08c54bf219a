package document

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"azwiz/forms/value"
)

// patchDocuments returns a copy of a file's syntax trees, which read as before,
// changed to read as after. A node that stays keeps its line; a new one has none.
func patchDocuments(old []*yaml.Node, before, after *Document) []*yaml.Node {
	changed := make([]*yaml.Node, len(old))
	var resources []*yaml.Node
	for i, node := range old {
		changed[i] = copyTree(node)
		if list := entryOf(changed[i].Content[0], "resources"); list != nil {
			resources = append(resources, list.Content...)
		}
	}
	if len(changed) == 1 {
		patch(changed[0].Content[0], before.Value(), after.Value())
	} else if len(resources) == len(before.Resources) {
		patchStream(changed, resources, before, after)
	}
	kept := anchors{}
	for _, node := range changed {
		if list := entryOf(node.Content[0], "resources"); list != nil {
			for _, resource := range list.Content {
				if version := entryOf(resource, "apiVersion"); version != nil && version.Line == 0 {
					unquoteVersion(resource)
				}
			}
		}
		kept.settle(node)
	}
	return changed
}

// patchStream patches the resources of several documents. A new one goes where the one before it is.
func patchStream(documents, resources []*yaml.Node, before, after *Document) {
	homes := map[*yaml.Node]*yaml.Node{}
	for _, node := range documents {
		patch(node.Content[0], before.head(), after.head())
		if list := entryOf(node.Content[0], "resources"); list != nil {
			for _, resource := range list.Content {
				homes[resource] = list
			}
			list.Content = nil
		}
	}
	all, home := &yaml.Node{Kind: yaml.SequenceNode, Content: resources}, homes[resources[0]]
	patchSequence(all, before.Value().Member("resources"), after.Value().Member("resources"))
	for _, resource := range all.Content {
		home = cmp.Or(homes[resource], home)
		home.Content = append(home.Content, resource)
	}
}

// copyTree copies a node. Its aliases still point into the original.
func copyTree(node *yaml.Node) *yaml.Node {
	clone := *node
	clone.Content = make([]*yaml.Node, len(node.Content))
	for i, child := range node.Content {
		clone.Content[i] = copyTree(child)
	}
	return &clone
}

func sameTree(a, b *yaml.Node) bool {
	return a.Kind == b.Kind && a.Value == b.Value && a.Tag == b.Tag && slices.EqualFunc(a.Content, b.Content, sameTree)
}

// entryOf returns a mapping's own value for a key in any letter case, or nil.
func entryOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if strings.EqualFold(mapping.Content[i].Value, key) {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// patch changes node, which reads as before, so that it reads as after.
func patch(node *yaml.Node, before, after *value.Value) {
	switch {
	case before.Equal(after):
	case node.Kind == yaml.AliasNode:
		inline(node)
		patch(node, before, after)
	case node.Kind == yaml.MappingNode && before.Is(value.Object) && after.Is(value.Object) && !hasRefKey(before):
		patchMapping(node, before, after)
	case node.Kind == yaml.SequenceNode && before.Is(value.List) && after.Is(value.List) && len(node.Content) == before.Len():
		patchSequence(node, before, after)
	default:
		with := after.YAML()
		if after.Is(value.String) && with.Style == 0 {
			with.Style = node.Style & (yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle)
		}
		replace(node, with)
	}
}

func replace(node, with *yaml.Node) {
	with.HeadComment, with.LineComment, with.FootComment = node.HeadComment, node.LineComment, node.FootComment
	*node = *with
}

func patchMapping(node *yaml.Node, before, after *value.Value) {
	was, now := before.ByKey(), after.ByKey()
	// A key that a merge supplies can go only if the merge is written out. So can
	// a secret's text, which an override would leave in the file.
	supplied := mergedPairs(node)
	merged := indexKeys(supplied, was)
	if slices.ContainsFunc(before.Members, func(m value.Member) bool {
		return merged[m.Key] > 0 && (now[m.Key] == nil || holdsEnv(now[m.Key]) && !m.Value.Equal(now[m.Key]))
	}) {
		writeOutMerges(node)
	}

	places := indexKeys(node.Content, was)
	if from, to, renamed := renamedKey(before, after); renamed && places[from] > 0 && node.Style&yaml.FlowStyle == 0 {
		// The entry keeps its place and its comments.
		key, spelled := node.Content[places[from]-1], value.YAMLString(to)
		key.Value, key.Style, key.Tag = spelled.Value, spelled.Style, spelled.Tag
		return
	}
	gone, added := map[int]bool{}, map[int][]*yaml.Node{}
	for key := range was {
		if now[key] == nil {
			gone[places[key]] = true
		}
	}
	next := 0
	for _, member := range after.Members {
		if place := places[member.Key]; place > 0 {
			patch(node.Content[place], was[member.Key], member.Value)
			next = max(next, place)
		} else if !was[member.Key].Equal(member.Value) {
			key := member.Key
			if place := merged[key]; place > 0 {
				key = supplied[place-1].Value // only the same spelling overrides it
			}
			added[next] = append(added[next], value.YAMLString(key), member.Value.YAML())
		}
	}
	content := added[0]
	for place := 1; place < len(node.Content); place += 2 {
		if !gone[place] {
			content = append(content, node.Content[place-1], node.Content[place])
		}
		content = append(content, added[place]...)
	}
	node.Content = content
}

// renamedKey finds the one key that differs between two objects which are otherwise the same.
func renamedKey(before, after *value.Value) (from, to string, found bool) {
	if before.Len() != after.Len() {
		return "", "", false
	}
	for i, was := range before.Members {
		switch now := after.Members[i]; {
		case !was.Value.Equal(now.Value), was.Key != now.Key && found:
			return "", "", false
		case was.Key != now.Key:
			from, to, found = was.Key, now.Key, true
		}
	}
	return from, to, found
}

func holdsEnv(v *value.Value) bool {
	found := false
	v.Each(func(inner *value.Value) { found = found || inner.Is(value.Env) })
	return found
}

// indexKeys gives the place of each value in a mapping's content, under the key's spelling in was.
func indexKeys(content []*yaml.Node, was map[string]*value.Value) map[string]int {
	spelling := make(map[string]string, len(was))
	for key := range was {
		spelling[strings.ToLower(key)] = key
	}
	places := make(map[string]int, len(content)/2)
	for place := 1; place < len(content); place += 2 {
		key := content[place-1].Value
		if isMerge(content[place-1]) {
			continue
		}
		if respelled, found := spelling[strings.ToLower(key)]; found && was[key] == nil && content[place].Tag != "!!null" {
			key = respelled
		}
		places[key] = place
	}
	return places
}

// lookAhead bounds the search for an item among its neighbours, which keeps a large list linear.
const lookAhead = 32

// patchSequence keeps the items at the end that are the same, and patches the others in turn.
func patchSequence(node *yaml.Node, before, after *value.Value) {
	was, now := before.Items, after.Items
	for len(was) > 0 && len(now) > 0 && was[len(was)-1].Equal(now[len(now)-1]) {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	var content []*yaml.Node
	next := 0
	for i, item := range now {
		// Items that were removed must take their own comments with them.
		if spare := len(was) - next - (len(now) - i); spare > 0 {
			next += max(0, slices.IndexFunc(was[next:next+spare+1], func(old *value.Value) bool { return sameItem(old, item) }))
		} else if ahead := was[next:min(next+lookAhead, len(was))]; len(ahead) > 1 && item.Member(KeyName) != nil {
			// As many items may have been added further on.
			skipped := slices.IndexFunc(ahead, func(old *value.Value) bool { return sameItem(old, item) })
			if skipped > 0 && !slices.ContainsFunc(now[i:min(i+lookAhead, len(now))], func(later *value.Value) bool { return sameItem(ahead[0], later) }) {
				next += skipped
			}
		}
		if next == len(was) || len(now)-i > len(was)-next && !sameItem(was[next], item) && sameItem(was[next], now[i+1]) {
			content = append(content, item.YAML())
			continue
		}
		line, column := node.Content[next].Line, node.Content[next].Column
		patch(node.Content[next], was[next], item)
		if node.Content[next].Kind == yaml.ScalarNode {
			node.Content[next].Line, node.Content[next].Column = line, column // a new text in the old place, under the old comments
		}
		content, next = append(content, node.Content[next]), next+1
	}
	node.Content = append(content, node.Content[len(was):]...)
}

// sameItem reports whether two items of a list are one thing, perhaps changed.
func sameItem(a, b *value.Value) bool {
	return a.Equal(b) || a.Member(KeyName) != nil && a.Member(KeyName).Equal(b.Member(KeyName)) && a.Member("type").Equal(b.Member("type"))
}

// hasRefKey reports whether an object has a reference as a key, which a file can write in several ways.
func hasRefKey(object *value.Value) bool {
	return slices.ContainsFunc(object.Members, func(member value.Member) bool {
		_, found := value.LabelInKey(member.Key)
		return found
	})
}
