"""The health and Prometheus endpoints of `chancery run`."""
