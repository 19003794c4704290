// Worker writes its environment and arguments, as JSON, beside its own binary under the name in its first argument.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	env := map[string]string{}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		env[name] = os.Getenv(name) // of duplicate entries, the one that a reader gets
	}
	env["(arguments)"] = fmt.Sprintf("%q", os.Args[1:])
	data, err := json.Marshal(env)
	check(err)
	self, err := os.Executable()
	check(err)
	path := filepath.Join(filepath.Dir(self), os.Args[1])
	check(os.WriteFile(path, data, 0o600))
	check(os.Rename(path, path+".json"))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
