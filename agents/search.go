package agents

import (
	"regexp"
	"strings"

	"github.com/skirmish/skirmish/agents/search"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

const searchName = "search"

var numeral = regexp.MustCompile(`^ *([-+]?\.?\d[-+\d_.e ]*)?$`)

func isSearch(name string) bool {
	first, _, _ := strings.Cut(name, ":")
	return configs.Fold(first) == searchName
}

// searching builds the agent of a name such as search, search:64, search:scripted or search:64:champion:easy.
func searching(name string, s *env.Scenario, open opener) (env.Agent, error) {
	simulations := search.DefaultSimulations
	_, guideName, guided := strings.Cut(name, ":")
	// Whatever looks like a number is held to be the budget, so that search:1.5 is not taken for a file.
	if budget, rest, more := strings.Cut(guideName, ":"); guided && numeral.MatchString(budget) {
		if configs.Scan(budget, &simulations) != nil {
			return nil, configs.Errorf("", "a search has 1 to %d simulations, not %.60q", search.MaxSimulations, budget)
		}
		guideName, guided = rest, more
	}
	switch {
	case !guided:
		guideName = "champion"
	case guideName == "":
		return nil, configs.Errorf("", "%.60q names no guide (write search:64 or search:64:scripted)", name)
	case isSearch(guideName):
		return nil, configs.Errorf("", "a search cannot guide another")
	}
	guide, err := open(guideName, s)
	if err != nil && !guided {
		return nil, configs.Errorf("", "search needs another guide here, as in search:%s, because %v", Default(s), err)
	} else if err != nil {
		return nil, err
	}
	agent, err := search.New(s, guide, simulations)
	if err != nil {
		return nil, err
	}
	agent.Name = name
	return agent, nil
}
