package model

import "testing"

// A state holds every mesh of its model, however little its own batch added.
func TestTheStateAfterADeletionCanBeForgotten(t *testing.T) {
	d, err := Read([]byte(`[
		{"request_id":"make","operations":[{"op":"socket","name":"a","attachment":null,"transform":{}}]},
		{"request_id":"delete","operations":[{"op":"delete_socket","name":"a"}]}]`))
	if err != nil {
		t.Fatal(err)
	}
	deletion := d.history.moments[2]
	if d.history.forget(deletion); deletion.state != nil {
		t.Fatal("the state is kept for good, outside the limit on undo states")
	}
}
