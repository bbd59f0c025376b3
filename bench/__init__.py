"""The benchmark. Each part measures the product beside its baseline, in one run."""
