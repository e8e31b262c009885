"""Plumbing that teaches nothing about vision: batches, the cache, files and argument checks."""
