package cli

import "testing"

func TestACommandIsBuiltAloneOnlyWhereItIsNamedFirst(t *testing.T) {
	for _, c := range commands {
		alone := commandsFor([]string{c.name, "--help"})
		if len(alone) != 1 || alone[0].build(newApp()).Name() != c.name {
			t.Errorf("%s doesn't build the command of that name alone", c.name)
		}
		for _, args := range [][]string{nil, {"help", c.name}, {"--threads", "1", c.name}, {"__complete", c.name}} {
			if len(commandsFor(args)) != len(commands) {
				t.Errorf("%q needs every command", args)
			}
		}
	}
}
