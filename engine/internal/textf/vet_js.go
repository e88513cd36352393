package textf

func vetSprintf(string, ...any) {}
func vetErrorf(string, ...any)  {}
