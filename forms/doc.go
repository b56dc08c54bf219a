// Package forms edits documents. It has no user interface and no network.
//
// A [Workspace] owns one document: its resources, their labels, and one undo
// history. Each [Form] in it is a view of the resources of one [Kind], as a list
// of [Row] values. What the resources mean is the business of package plan.
package forms
