"""Speed and strength measurements. Run them with ``python -m benchmarks [NAME...]``."""
