"""Claim files, the catalogue, and the searches for proofs and counterexamples. None is trusted."""
