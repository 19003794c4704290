"""A worker: signs its task off in the pool's folder."""

import json
import os
import sys
from pathlib import Path


def author():
    return os.environ.get("POOL_WORKER_ID") or os.environ.get("POOL_CORE_ID")


def sign_off(task):
    ids = {name: value for name, value in os.environ.items() if name.startswith("POOL_") and name.endswith("_ID")}
    draft = Path(os.environ["POOL_DIR"]) / f"{task}.draft"
    draft.write_text(json.dumps({"task": task, "author": author(), "ids": ids}, sort_keys=True) + "\n")
    draft.rename(draft.with_suffix(".json"))


if __name__ == "__main__":
    sign_off(sys.argv[1])
