package pool

import (
	"os"

	"example.com/leak/scrub"
)

func Env(id string, without ...string) []string {
	filter := &scrub.Filter{Keys: without}
	return append(filter.Apply(os.Environ()), "POOL_WORKER_ID="+id)
}
