package app // want package:`lowered\(3\)`

import "example.com/facts/middle"

type local struct{ *middle.Worker }

func Prepare() local {
	w := local{middle.Default}
	w.Add(middle.Entry)
	w.Dir = w.Tag
	return w
}

func Start() func() error { return Prepare().Starter().Start }
