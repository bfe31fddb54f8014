"""`python -m bench` measures the real server on loopback. docs/dev/performance.md has the method and the results."""
