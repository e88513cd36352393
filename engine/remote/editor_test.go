package remote_test

import "testing"

func TestTheEditorsMethodsAnswerInJSON(t *testing.T) {
	s := open(t)
	for _, c := range [][3]string{
		{"outline", `[]`, `{'result':[{'id':'A','tags':[],'components':['Dial'],'pool':null}]}`},
		{"stop", `[]`, `{'result':null}`},
		{"select", `[['A']]`, `{'result':null}`},
		{"select", `['A']`, `select: ids`},
		{"setView", `[{'eye': [0, 1, 2], 'target': [0, 0, 0], 'fov': 1}]`, `{'result':null}`},
		{"setView", `[{'eye': [0, 1, 2]}]`, `target`},
		{"view", `[]`, `{'camera':{'eye':[0,1,2],'target':[0,0,0],'fov':1},'aspect':1,'free':true,'stopped':true,`},
		{"view", `[{'brief': true}]`, `'bounds':null,'handles':[]}]}}`},
		{"setView", `[null]`, `{'result':null}`},
		{"view", `[]`, `'free':false`},
		{"pick", `[0.5, 0.5]`, `{'result':null}`},
		{"pick", `[0.5]`, `pick needs its argument`},
	} {
		s.expect(c[0], c[1], c[2])
	}
}
