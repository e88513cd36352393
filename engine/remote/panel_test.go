package remote_test

import "testing"

func TestThePanelsMethods(t *testing.T) {
	s := open(t)
	s.expect("inspect", `[]`, `'components':[{'name':'Dial','authored':1,'active':1}]`)
	s.expect("inspect", `[{'component':'Dial','ids':null},{'ids':true}]`, `'authoredIds':['A']`)
	s.expect("inspect", `[{'component':'Dial','ids':[]}]`, `'authored':0`)
	s.expect("patchAll", `[{'component':'Dial'},{'level':2}]`, `{'result':1}`)
	s.expect("markSaved", `['{}']`, `{'result':null}`)
	s.expect("inspect", `[{'component':'Dial'}]`, `'differsFromSaved':true}},'live':{'level':{'value':2,`)
	s.expect("markSaved", `[]`, `{'result':null}`)
	s.expect("inspect", `[{'component':'Dial'}]`, `'differsFromSaved':false`)
	s.expect("markSaved", `['']`, `the text is empty`)
	s.expect("profile", `[]`, `profile needs its argument`)
}
