package client

import (
	"bytes"
	"fmt"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/skirmish/skirmish/env/internal/wire"
)

// decode stores the fields of a map in their places, and passes over any that a newer server has added.
func decode(message wire.Value, places fields) error {
	if message.Kind() != wire.Map {
		return fmt.Errorf("got %v in place of a map", message.Kind())
	}
	for key, value := range message.Entries() {
		if place, ok := places[string(key.Bytes())]; ok {
			if err := store(value, place); err != nil {
				return fmt.Errorf("%s: %w", key.Bytes(), err)
			}
		}
	}
	return nil
}

func store(value wire.Value, place any) error {
	switch place := place.(type) {
	case *[]int8:
		return unpack(value, place)
	case *[]uint8:
		return unpack(value, place)
	case *[]int32:
		return unpack(value, place)
	case *[]uint64:
		return unpack(value, place)
	case *[]float32:
		return unpack(value, place)
	case *[]Final:
		return decodeFinals(value, place)
	}
	decoder := msgpack.NewDecoder(bytes.NewReader(value.Raw()))
	decoder.SetCustomStructTag("json")
	decoder.UseLooseInterfaceDecoding(true)
	return decoder.Decode(place)
}

func unpack[E wire.Element](value wire.Value, tensor *[]E) error {
	width := wire.Size(make([]E, 1))
	if value.Kind() != wire.Bin || len(value.Bytes())%width != 0 {
		return fmt.Errorf("this is not a tensor of %T", *new(E))
	}
	*tensor = make([]E, len(value.Bytes())/width)
	wire.Unpack(*tensor, value.Bytes())
	return nil
}

func decodeFinals(list wire.Value, finals *[]Final) error {
	if list.Kind() != wire.List {
		return fmt.Errorf("got %v in place of a list", list.Kind())
	}
	for _, item := range list.Items() {
		var f Final
		if err := decode(item, fields{"env": &f.Env, "step": &f.Step, "seed": &f.Seed, "obs": &f.Obs, "outcome": &f.Outcome}); err != nil {
			return err
		}
		*finals = append(*finals, f)
	}
	return nil
}
