package plan

// Unmet returns the condition that keeps n, or a group around it, from applying. It is nil if n applies, or may.
func (n *Node) Unmet() *Condition {
	for ; n != nil; n = n.parent {
		if condition := n.ownUnmet(); condition != nil {
			return condition
		}
	}
	return nil
}

// ownUnmet returns n's own condition if that is known not to hold.
func (n *Node) ownUnmet() *Condition {
	if holds, known := n.ownCondition(); !holds && known {
		return n.fields.field.When
	}
	return nil
}

// surelyApplies reports whether every condition on n and around it is known to hold.
func (n *Node) surelyApplies() bool {
	for ; n != nil; n = n.parent {
		if holds, known := n.ownCondition(); !holds || !known {
			return false
		}
	}
	return true
}

func (n *Node) ownCondition() (holds, known bool) {
	if n.fields == nil || n.fields.field == nil || n.fields.field.When == nil {
		return true, true
	}
	field := n.fields.field
	return n.resource.Plan.decide(func() bool { return field.When.Holds(n.ancestorAt(field.depth)) })
}
