"""Data sets: exact numbers, labels, built-in examples, and files in and out."""
