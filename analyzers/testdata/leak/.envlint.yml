keys:
  own: [POOL_WORKER_ID]
  parent: [POOL_CORE_ID, POOL_WORKER_SEAT]
workers: [worker]
exclude: [legacy]
