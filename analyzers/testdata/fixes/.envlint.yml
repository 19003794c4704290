keys: {parent: [POOL_CORE_ID, POOL_SEAT]}
workers: [worker]
