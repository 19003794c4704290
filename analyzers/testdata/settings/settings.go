package settings

import "os"

func IsWorker() bool { return os.Getenv("CREW_TASK") != "" }
