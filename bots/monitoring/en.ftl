health-served = Health and metrics: { $url }/health and { $url }/metrics
health-not-served = { $cause }. The bot runs without its health and metrics endpoints; give `CHANCERY_HEALTH` a free port, or `off`.
health-off = There is nothing to ask: `CHANCERY_HEALTH` is `off`, or no messenger is set up.
health-silent = Nothing answers at { $url }. Is `chancery run` running?
