package assassin

import "github.com/skirmish/skirmish/configs"

func init() {
	if err := configs.Ship(Name, Name, Defaults); err != nil {
		panic(err)
	}
}

func defaults() (c Config) {
	doc, err := configs.Named(Name)
	if err == nil {
		err = doc.Decode(&c)
	}
	if err != nil {
		panic(err)
	}
	return c
}
