package snatch

import "github.com/skirmish/skirmish/configs"

func init() {
	if err := configs.Ship(Name, Name, Defaults); err != nil {
		panic(err)
	}
}
