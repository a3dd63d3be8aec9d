"""Looking for evidence about a claim. A failed search says "not found", never "false"."""
