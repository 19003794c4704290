"""The coordinator: starts one worker for each task on the command line."""

import os
import subprocess
import sys
from pathlib import Path

LAUNCHER = Path(__file__).resolve().parent / "launch-worker.sh"


def spawn(worker_id, task):
    env = {**os.environ, "POOL_WORKER_ID": worker_id}
    env.pop("POOL_CORE_ID", None)
    subprocess.run(["bash", str(LAUNCHER), task], env=env, check=True)


if __name__ == "__main__":
    for number, task in enumerate(sys.argv[1:], start=1):
        spawn(f"worker-{number}", task)
